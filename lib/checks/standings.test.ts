import { expect, test } from "vitest";
import { baselineStandingOf, standingOf } from "@/lib/core/checks/standing";
import { printed } from "@/test/checks";

const tap = (passed, failed, fields) => {
  const points = [...passed.map((name) => `ok 1 - ${name}`), ...failed.map((name) => `not ok 1 - ${name}`)];
  return printed(
    failed.length > 0 ? 1 : 0,
    ["TAP version 13", ...points, `# fail ${failed.length}`].join("\n"),
    fields,
  );
};
const compiled = (kind, ...errors) =>
  printed(
    2,
    errors.map(([line, name]) => `src/a.ts(${line},7): error TS2304: Cannot find name '${name}'.`).join("\n"),
    { kind },
  );
const missing = (program, fields) => printed(127, `sh: 1: ${program}: not found`, fields);

const CRITERION = { kind: "criterion" };
const GREEN = tap(["adds"], []);
const RED = tap(["adds"], ["old"]);
const NO_TESTS = tap([], []);
const ENDLESS = printed(null, "");
const OPAQUE = printed(1, "Something went wrong");
const COUNTED = (failures) => printed(1, `  3 passing (4ms)\n  ${failures} failing`);
const REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5432";
const NO_DATABASE = printed(1, `${RED.output}\n${REFUSED}`);
const PANICS = printed(1, "--- FAIL: TestOld (0.00s)\npanic: old [recovered]\nFAIL\tm/a\t0.004s");
const INSTALLED = printed(0, "", { kind: "install" });
const NOT_INSTALLED = printed(1, "npm error code E404", { kind: "install" });
const UNREACHABLE = printed(1, "npm error audit endpoint returned an error", { kind: "audit" });
const RED_CRITERION = printed(1, "Could not find '/workspace/a.test.js'", CRITERION);

test.each([
  ["a pass", GREEN, "passes"],
  ["a failing test", RED, "inherited"],
  ["a failure that names nothing", OPAQUE, "inherited"],
  ["no tests", NO_TESTS, "not_proven"],
  ["no test files", printed(1, "No test files found, exiting with code 1"), "not_proven"],
  ["no end", ENDLESS, "not_proven"],
  ["an audit without its service", UNREACHABLE, "not_proven"],
  ["a missing tool", missing("jest"), "cannot_run"],
  ["a missing runner behind a pipe", printed(0, "sh: 1: vitest: not found"), "cannot_run"],
  ["no database", NO_DATABASE, "cannot_run"],
  [
    "settings that ruff cannot read",
    printed(2, "ruff failed\n  Cause: TOML parse error", { kind: "lint" }),
    "cannot_run",
  ],
  ["Cargo without Clippy", printed(101, "error: no such command: `clippy`", { kind: "lint" }), "cannot_run"],
  ["Cargo without a linker", printed(101, "error: linker `cc` not found", { kind: "build" }), "cannot_run"],
  ["no Docker", printed(1, "Cannot connect to the Docker daemon at unix:///var/run/docker.sock."), "cannot_run"],
  ["a failed install", NOT_INSTALLED, "cannot_run"],
  [
    "a runner that cannot start",
    printed(4, "ImportError while loading conftest '/workspace/conftest.py'."),
    "cannot_run",
  ],
  ["no test file that loads", tap([], ["/workspace/a.test.js"]), "cannot_run"],
])("on the base, %s has its standing", (_what, result, standing) => {
  expect(baselineStandingOf(result).standing).toBe(standing);
});

test.each([
  ["the same failing test", "inherited", RED, RED],
  ["fewer failing tests", "inherited", RED, tap([], ["old", "older"])],
  ["another failing test", "blocks", tap(["old"], ["adds"]), RED],
  ["a second failing test of the same name", "blocks", tap([], ["old", "old"]), RED],
  ["a failure after a pass", "blocks", RED, GREEN],
  ["a failure with no base", "blocks", RED, null],
  ["a failure after no tests", "blocks", RED, NO_TESTS],
  ["a failure after the base could not run", "blocks", RED, NO_DATABASE],
  ["a crash where tests once ran", "blocks", OPAQUE, RED],
  ["a criterion that is as red as it was", "blocks", tap([], ["new"], CRITERION), tap([], ["new"], CRITERION)],
  ["failures that cannot be told apart", "not_proven", OPAQUE, OPAQUE],
  ["as many failures without names", "not_proven", COUNTED(1), COUNTED(1)],
  ["more failures without names", "blocks", COUNTED(2), COUNTED(1)],
  ["a runner that stops at the old failure", "not_proven", printed(1, `${RED.output}\nBail out!`), RED],
  ["an old panic, after which Go runs no more tests", "not_proven", PANICS, PANICS],
  ["no tests after a pass", "blocks", NO_TESTS, GREEN],
  ["no end after a failure", "blocks", ENDLESS, RED],
  ["no tests, as before", "not_proven", NO_TESTS, NO_TESTS],
  ["no tests with no base", "not_proven", NO_TESTS, null],
  ["an audit that lost its service", "blocks", UNREACHABLE, printed(0, "{}", { kind: "audit" })],
  ["an audit that never had its service", "not_proven", UNREACHABLE, UNREACHABLE],
  ["a tool that the base lacked too", "cannot_run", missing("jest"), missing("jest")],
  ["a system tool for a new check", "cannot_run", missing("bun"), null],
  ["a package that a new check forgot", "blocks", missing("jest"), null],
  ["a tool that the base did without", "blocks", missing("bun"), GREEN],
  ["a database that the base did without", "blocks", NO_DATABASE, RED],
  ["an install that once worked", "blocks", NOT_INSTALLED, INSTALLED],
  ["a new install that fails", "blocks", NOT_INSTALLED, null],
  ["a criterion's program that is still unwritten", "blocks", missing("tally", CRITERION), missing("tally", CRITERION)],
  ["a criterion that turns out to need a database", "cannot_run", printed(1, REFUSED, CRITERION), RED_CRITERION],
  ["a server of the project's own that is down", "blocks", printed(1, "connect ECONNREFUSED 127.0.0.1:3000"), null],
])("on a candidate, %s stands as %s", (_what, standing, result, base) => {
  expect(standingOf(result, base).standing).toBe(standing);
});

test("a type error that only moved is inherited, and a second one blocks by name", () => {
  const base = compiled("types", [3, "old"]);

  expect(standingOf(compiled("types", [9, "old"]), base).standing).toBe("inherited");
  expect(standingOf(compiled("types", [9, "old"], [12, "fresh"]), base)).toEqual({
    standing: "blocks",
    note: "New failures:\n- src/a.ts: error TS2304: Cannot find name 'fresh'.",
  });
});

test("a build that stops at its first error is not proven, while one that lists a new error blocks", () => {
  const base = compiled("build", [3, "old"]);

  expect(standingOf(compiled("build", [9, "old"]), base).standing).toBe("not_proven");
  expect(standingOf(compiled("build", [9, "old"], [12, "fresh"]), base).standing).toBe("blocks");
});
