import { expect, test } from "vitest";
import { wholeFile } from "@/lib/core/checks/report";
import { printed } from "@/test/checks";

test("go test is read by package and name, and a package that does not build is a failure", () => {
  const output = `# m/b [m/b.test]
b/b.go:2:11: undefined: nope
=== RUN   TestSums
    a_test.go:3: no
--- FAIL: TestSums (0.00s)
    --- PASS: TestSums/small_one (0.00s)
    --- FAIL: TestSums/big (0.00s)
--- SKIP: TestRounds (0.00s)
FAIL
FAIL\tm/a\t0.004s
FAIL\tm/b [build failed]
?   \tm/c\t[no test files]
FAIL`;

  expect(printed(1, output).report.tests).toEqual({
    passed: ["m/a > TestSums/small_one"],
    failed: ["m/a > TestSums", "m/a > TestSums/big", wholeFile("m/b")],
    skipped: ["m/a > TestRounds"],
  });
});

test("cargo test is read by target and name, without hashes or line numbers", () => {
  const output = `     Running unittests src/lib.rs (target/debug/deps/adder-c3bb584dd17800fd)
test tests::refuses - should panic ... ok
test tests::rounds ... ignored, slow
test tests::carries ... FAILED
test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.52s
     Running tests/api.rs (target/debug/deps/api-c15e21634ddcf058)
Caused by:
  process didn't exit successfully: \`/workspace/target/debug/deps/api-c15e21634ddcf058\` (signal: 6, SIGABRT: process abort signal)
   Doc-tests adder
test src/lib.rs - one (line 1) ... ok`;

  expect(printed(101, output).report.tests).toEqual({
    passed: ["adder > src/lib.rs > tests::refuses", "adder > src/lib.rs - one"],
    failed: ["adder > src/lib.rs > tests::carries", wholeFile("api > tests/api.rs")],
    skipped: ["adder > src/lib.rs > tests::rounds"],
  });
});

test.each([
  ["go", "PASS\nok  \tm/a\t0.002s [no tests to run]"],
  ["cargo", "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 4 filtered out; finished in 0.00s"],
  ["Jest", "No tests found, exiting with code 0"],
  ["Mocha", "  0 passing (1ms)"],
  ["unittest", "Ran 0 tests in 0.000s\n\nOK"],
  ["node:test", "✔ test/add.test.js (41.2ms)\nℹ tests 1\nℹ suites 0\nℹ pass 1\nℹ fail 0"],
])("%s exiting with 0 after no test is inconclusive", (_runner, output) => {
  expect(printed(0, output).verdict).toBe("inconclusive");
});

test("TAP that a failure's message quotes is not read as tests", () => {
  const output = "TAP version 13\nnot ok 1 - prints\n  ---\n  error: |-\n    ok 1 - quoted\n  ...\nok 2 - later # TODO";

  expect(printed(1, output).report.tests).toEqual({ passed: [], failed: ["prints"], skipped: ["later"] });
});

test.each([
  [
    "mypy",
    'a.py:2: error: Name "x" already defined on line 1  [no-redef]\na.py:2: note: See',
    'api/a.py: error: Name "x" already defined on line [no-redef]',
  ],
  ["ruff", "F401 [*] `os` imported but unused\n --> a.py:1:8\n  |", "api/a.py: F401 [*] `os` imported but unused"],
  ["ruff's concise form", "a.py:1:8: F401 `os` imported but unused", "api/a.py: F401 `os` imported but unused"],
  ["go", "# m/b\nvet: ./b.go:2:11: undefined: nope", "api/b.go: undefined: nope"],
  [
    "rustc",
    "warning: unused\n --> a.rs:1:1\nerror[E0308]: mismatched types\n --> a.rs:6:28",
    "api/a.rs: error[E0308]: mismatched types",
  ],
  ["any tool", "notes.txt:12: too long", "api/notes.txt: too long"],
])("a diagnostic of %s is read without its position", (_tool, output, diagnostic) => {
  expect(printed(1, output, { kind: "lint", directory: "api" }).report.diagnostics).toEqual([diagnostic]);
});

const advisory = (severity) => ({ title: `A ${severity} flaw`, severity, url: "https://example.com/1" });
const AUDITS = {
  npm: (found) =>
    JSON.stringify({ vulnerabilities: { a: { severity: "high", via: [{ ...found, name: "a" }, "b"] } } }, null, 2),
  pnpm: (found) => JSON.stringify({ advisories: { 1: { ...found, module_name: "a" } } }, null, 2),
  yarn: (found) =>
    `${JSON.stringify({ type: "auditAdvisory", data: { advisory: { ...found, module_name: "a" } } })}\n`.repeat(2),
  berry: ({ title, severity, url }) =>
    JSON.stringify({ value: "a", children: { Issue: title, Severity: severity, URL: url } }),
  bun: (found) => JSON.stringify({ a: [found] }),
};

test("each finding of pip-audit counts, since it rates none", () => {
  const dependencies = [
    { name: "a", version: "1", vulns: [{ id: "PYSEC-1" }] },
    { name: "b", version: "1", vulns: [] },
  ];
  const audit = (exitCode, found) =>
    printed(exitCode, JSON.stringify({ dependencies: found, fixes: [] }), { kind: "audit" });

  expect(audit(1, dependencies)).toMatchObject({ verdict: "fail", report: { diagnostics: ["a: PYSEC-1 (unrated)"] } });
  expect(audit(0, dependencies.slice(1)).verdict).toBe("pass");
});

test.each(Object.entries(AUDITS))("an audit by %s fails on high findings, and not on lesser ones", (_tool, format) => {
  expect(printed(1, format(advisory("high")), { kind: "audit" })).toMatchObject({
    verdict: "fail",
    report: { diagnostics: ["a: A high flaw (high, https://example.com/1)"] },
  });
  expect(printed(4, format(advisory("moderate")), { kind: "audit" }).verdict).toBe("pass");
});
