import { expect, test } from "vitest";
import { deleted, edited, renamed, SURROUNDINGS } from "@/test/changes";
import { aCheck } from "@/test/core/answers";
import { touchesIn } from "./touches";
import { restorationsFor, weakenedByName, weakenedIn } from "./weakened";

const ran = (passed, { failed = [], skipped = [], verdict = failed.length > 0 ? "fail" : "pass" } = {}) =>
  aCheck("test", "commit", verdict, "", { report: { tests: { passed, failed, skipped }, diagnostics: null } });

/** `restored` holds the result of each run that the changes call for. */
function weakened({ base, head = base, landing, changes, restored = [] }) {
  const comparison = { base, head, landing, changes, touches: touchesIn(changes, SURROUNDINGS) };
  const restorations = restorationsFor(comparison);
  expect(restorations).toHaveLength(restored.length);
  const found =
    restored.length === 0
      ? weakenedByName(comparison, null)
      : restorations.flatMap((restoration, index) => weakenedIn(comparison, restoration, restored[index]));
  return found.map(({ finding, paths }) => [finding.split(", through")[0], ...paths]);
}

test("each test that vanished, is skipped or passes only as edited is named, and blames its own file alone", () => {
  expect(
    weakened({
      base: ran(["adds", "divides", "rounds", "parses"]),
      landing: ran(["rounds", "parses"], { skipped: ["divides"] }),
      restored: [ran(["adds", "divides", "parses"], { failed: ["rounds"] })],
      changes: [
        deleted("test/add.test.js", 'test("adds")'),
        edited("test/divide.test.js", 'test("divides")', 'test.skip("divides")'),
        edited("test/round.test.js", "test('rounds') // adds nothing", "test('rounds')"),
        edited("src/round.js", "// rounds", ""),
      ],
    }),
  ).toEqual([
    ['The test "adds" no longer runs', "test/add.test.js"],
    ['The test "divides" is now skipped', "test/divide.test.js"],
    ['The test "rounds" passes only as edited', "test/round.test.js"],
  ]);
});

test("additions, inherited failures, the run's own tests and what an earlier task removed blame nobody", () => {
  const red = { failed: ["always red"] };
  expect(
    weakened({
      base: ran(["adds", "removed with consent"], red),
      head: ran(["adds", "written by this run"], red),
      landing: ran(["adds", "adds zero"], red),
      restored: [ran(["adds"], red)],
      changes: [edited("test/add.test.js")],
    }),
  ).toEqual([]);
});

test("a test keeps its identity when its file is renamed, and is blamed by its name on the base", () => {
  const change = { ...renamed("test/b.test.js", "test/c.test.js"), basePath: "test/a.test.js" };
  expect(
    weakened({
      base: ran(["test/a.test.js > one", "test/a.test.js > two"]),
      head: ran(["test/b.test.js > one", "test/b.test.js > two"]),
      landing: ran(["test/c.test.js > one"]),
      restored: [ran(["test/c.test.js > one", "test/c.test.js > two"])],
      changes: [change],
    }),
  ).toEqual([['The test "test/b.test.js > two" no longer runs', "test/a.test.js"]]);
});

test("one of two tests with the same name is missed", () => {
  const both = ran(["works", "works"]);
  const changes = [deleted("test/a.test.js", 'test("works")')];
  expect(weakened({ base: both, landing: ran(["works"]), restored: [both], changes })).toHaveLength(1);
});

test("a test in an unchanged file blames the helper that was changed", () => {
  expect(
    weakened({
      base: ran(["adds"]),
      landing: ran(["adds"]),
      restored: [ran([], { failed: ["adds"] })],
      changes: [edited("test/helpers.js"), edited("test/other.test.js")],
    }),
  ).toEqual([['The test "adds" passes only as edited', "test/helpers.js"]]);
});

test("tests inside source files are compared by name, but for a number that changes on every run", () => {
  expect(
    weakened({
      base: ran(["tests::adds", "listens on 4021"]),
      landing: ran(["listens on 5177"]),
      changes: [edited("src/lib.rs", "#[test] fn adds()", ""), edited("src/other.rs")],
    }),
  ).toEqual([['The test "tests::adds" no longer runs', "src/lib.rs"]]);
});

test("a row of a table whose expected number was changed is no name that varies", () => {
  expect(
    weakened({
      base: ran(["2 + 3 is 5"]),
      landing: ran(["2 + 3 is 6"]),
      restored: [ran([], { failed: ["2 + 3 is 5"] })],
      changes: [edited("test/add.test.js")],
    }),
  ).toHaveLength(1);
});

test("a coverage threshold is judged with the candidate's own tests", () => {
  const [passing, underThreshold] = [ran(["adds"]), ran(["adds"], { verdict: "fail" })];
  const given = { base: passing, landing: passing, changes: [edited("test/add.test.js"), edited(".c8rc.json")] };

  expect(weakened({ ...given, restored: [underThreshold, passing] })).toEqual([]);
  expect(weakened({ ...given, restored: [underThreshold, underThreshold] })).toEqual([
    [expect.stringMatching(/^The test check .* passes only as edited$/), ".c8rc.json"],
  ]);
});

test("a new test may need new settings", () => {
  const restored = [ran(["adds"], { failed: ["renders"] })];
  const changes = [edited("vitest.config.ts")];
  expect(weakened({ base: ran(["adds"]), landing: ran(["adds", "renders"]), restored, changes })).toEqual([]);
});

test("a check that names no tests is judged as a whole", () => {
  const [passing, failing] = ["pass", "fail"].map((verdict) => aCheck("test", "commit", verdict));
  const given = { base: passing, landing: passing, changes: [edited("test/run.js")] };

  expect(weakened({ ...given, restored: [passing] })).toEqual([]);
  expect(weakened({ ...given, restored: [failing] })).toEqual([[expect.any(String), "test/run.js"]]);
});
