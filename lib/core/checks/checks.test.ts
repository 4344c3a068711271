import fc from "fast-check";
import { expect, test } from "vitest";
import { aCheck } from "@/test/core/answers";
import { excerpt, fenced, shorten, storable } from "../text";
import { failureExcerpt } from "./failure-excerpt";
import { judgeCheck } from "./judge-check";
import { obstructionIn, shortfallOf } from "./shortfall";
import { standingOf } from "./standing";

const AT_MOST_20 = { op: "<=", value: 20, unit: "ms" };

test.each([
  [0, "", null, "pass", null],
  [1, "all passed", null, "fail", null],
  [null, "", null, "inconclusive", null],
  [0, "ran 500 times\n19.5\n", AT_MOST_20, "pass", 19.5],
  [0, "p95: 21 ms", AT_MOST_20, "fail", 21],
  [0, "took 21ms", AT_MOST_20, "fail", 21],
  [0, "1,015", AT_MOST_20, "fail", 1015],
  [0, "3\nNaN", AT_MOST_20, "inconclusive", null],
  [0, "p95 unknown", AT_MOST_20, "inconclusive", null],
  [0, "25,5", AT_MOST_20, "inconclusive", null],
  [2, "3", AT_MOST_20, "fail", null],
  [0, "-1e3", { op: ">=", value: 0, unit: "" }, "fail", -1000],
])("exit %j after %j, against %j, is %s", (exitCode, output, target, verdict, value) => {
  expect(judgeCheck({ exitCode, output }, target)).toEqual({ verdict, value });
});

test("a failure in the middle of long output is kept, with the end", () => {
  const passes = (from) => Array.from({ length: 5000 }, (_, index) => `ok ${from + index} - fine`).join("\n");
  const kept = failureExcerpt(
    `${passes(1)}\nnot ok 5001 - adds two and three\n  expected: 5\n${passes(5002)}\n# fail 1`,
    2000,
  );
  expect(kept).toContain("not ok 5001 - adds two and three\n  expected: 5");
  expect(kept).toMatch(/# fail 1$/);
  expect(kept.length).toBeLessThan(2200);
});

test("text is cut between characters, wherever an emoji falls", () => {
  const family = "👨‍👩‍👧";
  const text = fc
    .array(fc.constantFrom("a", "🚀", family), { minLength: 20, maxLength: 80 })
    .map((parts) => parts.join(""));
  const isWhole = (cut) => cut.isWellFormed() && !/[👨👩👧]|\u200d/u.test(cut.replaceAll(family, ""));
  const property = fc.property(text, fc.integer({ min: 3, max: 60 }), (whole, limit) => {
    expect(shorten(whole, limit).length).toBeLessThanOrEqual(limit);
    expect([isWhole(shorten(whole, limit)), isWhole(excerpt(whole, limit))]).toEqual([true, true]);
  });
  fc.assert(property, { seed: 7 });
});

test("what Postgres would refuse is replaced at any depth", () => {
  expect(storable({ list: ["a\0b", { text: "\ud83d" }], count: 1 })).toEqual({
    list: ["a\uFFFDb", { text: "\uFFFD" }],
    count: 1,
  });
});

test("output cannot close the fence around it", () => {
  expect(fenced("```\nafter")).toBe("````\n```\nafter\n````");
});

test("a limit that only the candidate passes holds it back by that name, and one that the base passes too is for people", () => {
  const detail = "The session was stopped at its memory limit of 2 GB.";
  const report = { tests: null, diagnostics: null, obstacle: { cause: "limit", detail } };
  const stopped = aCheck("test", "c1", "inconclusive", "", { exitCode: 137, report });
  const against = (base) => [{ ...stopped, ...standingOf(stopped, base) }];

  expect(shortfallOf(against(aCheck("test", "c0")), "c1", [])).toEqual({
    summary: "A session's limit stopped the test check",
    findings: [expect.stringContaining(`was stopped before it had a result.\n${detail}`)],
  });
  expect(obstructionIn(against(stopped)).summary).toBe("The test check cannot run within a session's limits.");
});
