import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyCutting, anyText, damagedJson, fuzzing, runaway } from "@/test/fuzz";
import { readOutput } from "../check-output";
import { interpret } from "../run-check";

const OUTCOMES = ["passed", "failed", "skipped"];
const pick = (outcome, ...words) => words[OUTCOMES.indexOf(outcome)];

const MARKUP = ["<skipped/>", "<failure>", "</testcase>", '<testcase name="x"/>', "&amp;", "&constructor;", "]]"];
const markup = fc.string({ unit: fc.oneof(anyText, fc.constantFrom(...MARKUP)), maxLength: 3 });

/** `title` is for formats that can escape any text, and `printed` is what the test wrote. */
const suites = fc
  .array(fc.record({ title: markup, printed: markup, outcome: fc.constantFrom(...OUTCOMES) }), {
    minLength: 1,
    maxLength: 6,
  })
  .map((tests) => tests.map((one, index) => ({ ...one, word: `Test${index}`, title: `${index}${one.title}` })));

const NAMED = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;" };
const escapeXml = (text) => text.replace(/[<>&"\n\r]/g, (found) => NAMED[found] ?? `&#${found.charCodeAt(0)};`);
const cdata = (text) => `<![CDATA[${text.replaceAll("]]>", "]]]]><![CDATA[>")}]]>`;

const junitCase = ({ title, printed, outcome }) =>
  `<testcase name="${escapeXml(title)}"><system-out>${cdata(printed)}</system-out>` +
  `${pick(outcome, "", `<failure message="${escapeXml(printed)}"/>`, "<skipped/>")}</testcase>\n`;
const jestReport = (tests) => ({
  testResults: [
    {
      name: "/workspace/a.test.js",
      status: "passed",
      assertionResults: tests.map(({ title, outcome }) => ({ ancestorTitles: [], title, status: outcome })),
    },
  ],
});
const nodeRecord = ({ title, outcome }) => ({
  file: "/workspace/a.test.js",
  depth: 0,
  title,
  outcome,
  isSuite: false,
  echoes: false,
});
const lines = (...parts) => `${parts.flat().join("\n")}\n`;

const FORMATS = {
  JUnit: { nameOf: ({ title }) => title, file: (tests) => `<testsuite>\n${tests.map(junitCase).join("")}</testsuite>` },
  Jest: { nameOf: ({ title }) => `a.test.js > ${title}`, file: (tests) => JSON.stringify(jestReport(tests)) },
  "node:test": {
    nameOf: ({ title }) => `a.test.js > ${title}`,
    file: (tests) => lines(tests.map((one) => JSON.stringify(nodeRecord(one)))),
  },
  TAP: {
    nameOf: ({ word }) => word,
    output: (tests) =>
      lines(
        "TAP version 13",
        tests.map(({ word, outcome }, n) =>
          pick(outcome, `ok ${n} - ${word}`, `not ok ${n} - ${word}`, `ok ${n} - ${word} # SKIP`),
        ),
      ),
  },
  Go: {
    nameOf: ({ word }) => `m/a > ${word}`,
    output: (tests) =>
      lines(
        tests.map(({ word, outcome }) => `--- ${pick(outcome, "PASS", "FAIL", "SKIP")}: ${word} (0.00s)`),
        "ok  \tm/a\t0.004s",
      ),
  },
  Cargo: {
    nameOf: ({ word }) => `adder > src/lib.rs > ${word}`,
    output: (tests) =>
      lines(
        "     Running unittests src/lib.rs (target/debug/deps/adder-c3bb584dd17800fd)",
        tests.map(({ word, outcome }) => `test ${word} ... ${pick(outcome, "ok", "FAILED", "ignored")}`),
      ),
  },
};

const judged = (kind, output, reportFiles = [], exitCode = 0) =>
  interpret({ kind, directory: "", target: null }, exitCode, output, reportFiles);

describe.each(Object.entries(FORMATS))("a report of %s", (_name, { nameOf, file, output }) => {
  const print = file ?? output;
  const read = (text) => (file ? judged("test", "", [text]) : judged("test", text));
  const namesOf = (tests, wanted) => tests.filter(({ outcome }) => outcome === wanted).map(nameOf);

  test("gives every test with its own name and outcome, wherever its bytes are cut", async () => {
    const property = fc.asyncProperty(suites, anyCutting, async (tests, cut) => {
      const { text } = await readOutput(cut(Buffer.from(print(tests))), () => {});
      expect(read(text).report.tests).toEqual(Object.fromEntries(OUTCOMES.map((one) => [one, namesOf(tests, one)])));
    });
    await fc.assert(property, fuzzing(100));
  });

  test("that breaks off never makes a failed test a passed one", () => {
    const property = fc.property(suites, fc.nat(), (tests, kept) => {
      const text = print(tests);
      const passed = read(text.slice(0, kept % text.length)).report.tests?.passed ?? [];
      expect(passed.filter((name) => namesOf(tests, "failed").includes(name))).toEqual([]);
    });
    fc.assert(property, fuzzing(100));
  });
});

const ADVISORIES = { vulnerabilities: { left: { via: [{ name: "left", severity: "high", title: "Bad", url: "u" }] } } };
const OTHER_LINES = [
  "src/a.ts(1,2): error TS1: No.",
  "  1:2  error  No",
  " --> src/a.rs:1:2",
  "# fail 99999999999999999999",
  "ℹ tests 1",
  "✖ a (1ms)",
  "{",
  "}",
];
const KINDS = ["test", "criterion", "types", "audit"];

test("any mixture of damaged reports gives a verdict, and never a pass beside a failed test", () => {
  const documents = suites.chain((tests) =>
    fc.oneof(
      fc.constantFrom(...Object.values(FORMATS).map(({ file, output }) => (file ?? output)(tests))),
      ...[jestReport(tests), nodeRecord(tests[0]), ADVISORIES].map(damagedJson),
      fc.constantFrom(...OTHER_LINES),
      markup,
    ),
  );
  const mixtures = fc
    .array(documents, { maxLength: 4 })
    .chain((texts) => fc.shuffledSubarray(texts.flatMap((text) => text.split("\n"))))
    .map((mixed) => mixed.join("\n"));
  const files = fc.array(fc.oneof(documents, mixtures), { maxLength: 2 });

  const property = fc.property(fc.constantFrom(...KINDS), mixtures, files, fc.constantFrom(0, 1, null), (...check) => {
    const { verdict, report } = judged(...check);
    const names = [...Object.values(report.tests ?? {}).flat(), ...(report.diagnostics ?? [])];
    expect(names.every((name) => typeof name === "string")).toBe(true);
    expect(report.tests?.failed.length ? ["fail", "inconclusive"] : ["pass", "fail", "inconclusive"]).toContain(
      verdict,
    );
  });
  fc.assert(property, fuzzing(100));
});

test("output that runs away is read to its end, and passes nothing", () => {
  for (const text of runaway(["<testsuite><testcase "], [" ", "a", "<![CDATA[", "<!--", "<testcase ", 'a="" '])) {
    expect(judged("test", text, [], 1).verdict).not.toBe("pass");
  }
  for (const text of runaway([""], ["{\n", "{"])) expect(judged("audit", text, [], 1).verdict).toBe("fail");
});
