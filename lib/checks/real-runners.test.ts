import { expect, test } from "vitest";
import { ownFaultOf } from "@/lib/core/checks/own-fault";
import { wholeFile } from "@/lib/core/checks/report";
import { baselineStandingOf, standingOf } from "@/lib/core/checks/standing";
import { aCheckout, manifest } from "@/test/checks";

const suite = (imports) => `${imports}
import assert from "node:assert";
describe("add", () => {
  it("sums #1", () => {});
  it("carries", () => assert.equal(1, 2));
  it.skip("rounds", () => {});
});`;
const NODE_SUITE = suite('import { describe, it } from "node:test";');
const UNLOADABLE = 'import "./missing.js";';
const namedIn = (file, broken) => ({
  passed: [`${file}add > sums #1`],
  failed: [`${file}add > carries`, wholeFile(broken)].sort(),
  skipped: [`${file}add > rounds`],
});
const testsOf = ({ report: { tests } }) => ({ ...tests, failed: tests.failed.toSorted() });
const redOnBase = { kind: "criterion", verdict: "fail", report: null };

test("node:test is read by name from TAP and from the spec reporter, in the project's own folder", async () => {
  const project = await aCheckout({
    "api/package.json": manifest({ test: "node --test" }, { type: "module" }),
    "api/test/add.test.js": NODE_SUITE,
    "api/test/broken.test.js": UNLOADABLE,
  });
  const expected = namedIn("api/test/add.test.js > ", "api/test/broken.test.js");

  expect(testsOf(await project.detected("test"))).toEqual(expected);
  expect(testsOf(await project.run({ command: "node --test --test-reporter=spec", directory: "api" }))).toEqual(
    expected,
  );
});

test("a new failure blocks though a test of the same title in another file failed before", async () => {
  const file = (sum) => `import test from "node:test"; test("adds", () => { if (${sum} !== 2) throw new Error(); });`;
  const run = async (a, b) =>
    (await aCheckout({ "a.test.mjs": file(a), "b.test.mjs": file(b) })).run({ command: "node --test" });
  const [base, candidate] = [await run(1, 2), await run(2, 1)];

  expect(standingOf(candidate, base)).toEqual({ standing: "blocks", note: "New failures:\n- b.test.mjs > adds" });
  expect(standingOf(base, base).standing).toBe("inherited");
});

test("node:test names its files behind tsx too", async () => {
  const project = await aCheckout({ "add.test.mts": NODE_SUITE }, { packages: true });
  const { report } = await project.run({ command: "node_modules/.bin/tsx --test add.test.mts" });

  expect(report.tests.failed).toEqual(["add.test.mts > add > carries"]);
});

test("a name filter that matches no test is inconclusive, and blocks a criterion that was red", async () => {
  const project = await aCheckout({ "add.test.mjs": NODE_SUITE, "empty.test.mjs": "" });
  const filtered = await project.criterion("node --test --test-name-pattern=multiplies add.test.mjs");

  expect(filtered).toMatchObject({ exitCode: 0, verdict: "inconclusive" });
  expect(standingOf(filtered, redOnBase)).toEqual({ standing: "blocks", note: expect.stringContaining("ran no test") });
  expect(await project.criterion("node --test empty.test.mjs")).toMatchObject({ exitCode: 0, verdict: "inconclusive" });
  expect(await project.criterion("node --test missing.test.mjs")).toMatchObject({ verdict: "fail" });
});

test("a pipe into tail hides no failure, even in a script whose shell drops the exit code", async () => {
  const project = await aCheckout({
    "package.json": manifest({ test: "node --test", quiet: "node --test | tail -7" }),
    "add.test.mjs": NODE_SUITE,
  });

  expect(await project.criterion("npm test | tail -1")).toMatchObject({ exitCode: 1, verdict: "fail" });
  expect(await project.criterion("npm run quiet")).toMatchObject({
    exitCode: 0,
    verdict: "fail",
    report: { tests: { failed: ["add.test.mjs > add > carries"] } },
  });
});

test("bare vitest runs once, and is read by file and name behind npm and a pipe", async () => {
  const files = {
    "package.json": manifest({ test: "vitest | tail -3" }, { type: "module" }),
    "add.test.js": suite('import { describe, it } from "vitest";'),
    "broken.test.js": UNLOADABLE,
  };
  const project = await aCheckout(files, { packages: true });
  const result = await project.detected("test");

  expect(result.verdict).toBe("fail");
  expect(testsOf(result)).toEqual(namedIn("add.test.js > ", "broken.test.js"));
  expect(await project.criterion("node_modules/.bin/vitest run add -t multiplies")).toMatchObject({
    verdict: "inconclusive",
  });
});

test("Jest is read by file and name, although its script sets NODE_OPTIONS", async () => {
  const files = {
    "package.json": manifest({ test: "NODE_OPTIONS=--experimental-vm-modules jest -i" }, { type: "module" }),
    "add.test.js": suite(""),
    "broken.test.js": UNLOADABLE,
  };
  const project = await aCheckout(files, { packages: true });

  expect(testsOf(await project.detected("test"))).toEqual(namedIn("add.test.js > ", "broken.test.js"));
});

test("jest --watchAll is caught before it starts, with a command that runs once", async () => {
  const project = await aCheckout({ "package.json": manifest({ test: "npm run unit", unit: "jest --watchAll -i" }) });

  expect(baselineStandingOf(await project.detected("test"))).toEqual({
    standing: "cannot_run",
    note: expect.stringContaining("use `npx jest -i`"),
  });
});

test("pytest is read by file and name, past a file that it cannot collect", async () => {
  const project = await aCheckout({
    "tests/test_broken.py": "import missing\n",
    "tests/test_add.py": `import pytest
class TestAdd:
    @pytest.mark.parametrize("text", ["a > <b"])
    def test_sums(self, text): pass
def test_carries(): assert 1 == 2
@pytest.mark.skip
def test_rounds(): pass
`,
  });

  expect(testsOf(await project.detected("test"))).toEqual({
    passed: ["tests/test_add.py > TestAdd > test_sums[a > <b]"],
    failed: ["tests/test_add.py > test_carries", wholeFile("tests/test_broken.py")],
    skipped: ["tests/test_add.py > test_rounds"],
  });
  expect(await project.criterion("python3 -m pytest -q tests/test_add.py -k multiplies")).toMatchObject({
    verdict: "inconclusive",
  });
});

test("tsc's and ESLint's findings are read one by one", async () => {
  const files = {
    "package.json": manifest({ typecheck: "tsc --noEmit --lib es5 a.ts", lint: "eslint b.js" }),
    "eslint.config.mjs": 'export default [{ rules: { "no-undef": "error", "no-var": "warn" } }];',
    "a.ts": 'const count: number = "1";',
    "b.js": "var a = b;\nb();",
  };
  const project = await aCheckout(files, { packages: true });

  expect((await project.detected("types")).report.diagnostics).toEqual([
    "a.ts: error TS2322: Type 'string' is not assignable to type 'number'.",
  ]);
  expect((await project.detected("lint")).report.diagnostics).toEqual(
    Array(2).fill("b.js: 'b' is not defined no-undef"),
  );
});

test("a missing tool, a missing folder and a database that is not running cannot run", async () => {
  const project = await aCheckout({ "db.test.js": 'require("node:net").connect(5432, "127.0.0.1");' });
  const notes = [];
  for (const check of [
    { command: "no-such-runner" },
    { command: "true", directory: "gone" },
    { command: "node --test" },
  ]) {
    notes.push(baselineStandingOf(await project.run(check)));
  }

  expect(notes).toEqual(
    ["`no-such-runner` is not installed", "gone: No such file", "ECONNREFUSED 127.0.0.1:5432"].map((words) => ({
      standing: "cannot_run",
      note: expect.stringContaining(words),
    })),
  );
});

const CRITERIA_FILES = Object.entries({
  "syntax.mjs": "const = 1;",
  "syntax.py": "def f(:\n",
  "syntax.sh": "if then\n",
  "imports.mjs": 'import "/workspace/multiply.mjs";',
  "export.mjs": 'import { multiply } from "/workspace/add.mjs";',
  "project.mjs": 'import "/workspace/unparsable.mjs";',
  "typo.mjs": "asert(true);",
  "typo.test.mjs": 'import test from "node:test";\ntest("adds", () => asert(true));',
  "test_typo.py": "def test_adds():\n    asert(True)\n",
  "typo.py": "asert(True)\n",
  "asserts.mjs": 'import assert from "node:assert";\nassert.equal(1, 2);',
  "calls.mjs": 'import { add } from "/workspace/add.mjs";\nadd();',
}).map(([path, content]) => ({ path, content }));

async function faultsOf(at, commands) {
  const files = { "add.mjs": "export const add = () => missing;", "unparsable.mjs": "const = 1;" };
  const project = await aCheckout(files, { criteriaFiles: CRITERIA_FILES });
  const context = { files: CRITERIA_FILES, interface: "The `tally` program prints a sum.", at };
  const faults = {};
  for (const command of commands) faults[command] = ownFaultOf(await project.criterion(command), context);
  return faults;
}

test("on the base, a syntax error or a missing program is the check's own fault, and missing code is a true red", async () => {
  const expected = {
    "node /checks/syntax.mjs": expect.stringMatching(/^SyntaxError in syntax.mjs/),
    "node --test /checks/syntax.mjs": expect.stringMatching(/^SyntaxError in syntax.mjs/),
    "python3 /checks/syntax.py": expect.stringMatching(/^SyntaxError in syntax.py/),
    "python3 -m pytest /checks/syntax.py": expect.stringMatching(/^SyntaxError in syntax.py/),
    "bash /checks/syntax.sh": expect.stringMatching(/^SyntaxError in syntax.sh/),
    "echo 'open": expect.stringContaining("cannot be parsed"),
    "! no-such-program src": "It calls `no-such-program`, which is not installed.",
    "node /checks/absent.mjs": "/checks/absent.mjs is not among the criteria's files.",
    "node /checks/imports.mjs": null,
    "node /checks/export.mjs": null,
    "node /checks/project.mjs": null,
    "./bin/tally 1 2": null,
    "tally 1 2": null,
  };

  expect(await faultsOf("base", Object.keys(expected))).toEqual(expected);
});

test("on a candidate, only a mistake inside the check's own file is its own fault", async () => {
  const expected = {
    "node /checks/typo.mjs": "ReferenceError in typo.mjs: asert is not defined",
    "node --test /checks/typo.test.mjs": "ReferenceError in typo.test.mjs: asert is not defined",
    "python3 /checks/typo.py": expect.stringMatching(/^NameError in typo.py: name 'asert'/),
    "python3 -m pytest /checks/test_typo.py": expect.stringMatching(/^NameError in test_typo.py: name 'asert'/),
    "node /checks/asserts.mjs": null,
    "node /checks/calls.mjs": null,
  };

  expect(await faultsOf("candidate", Object.keys(expected))).toEqual(expected);
});

test.each(["vitest run --globals", "jest -i"])("faults in overlay files are found under %s", async (runner) => {
  const files = [
    { path: "syntax.test.js", content: "const = 1;", overlay: true },
    { path: "typo.test.js", content: 'test("adds", () => asert(true));', overlay: true },
  ];
  const overlays = Object.fromEntries(files.map(({ path, content }) => [path, content]));
  const project = await aCheckout({ "package.json": "{}", ...overlays }, { packages: true });
  const result = await project.criterion(`node_modules/.bin/${runner}`);

  expect(ownFaultOf(result, { files, at: "base" }), result.output).toMatch(/^SyntaxError in syntax.test.js/);
  expect(ownFaultOf(result, { files: files.slice(1), at: "candidate" })).toBe(
    "ReferenceError in typo.test.js: asert is not defined",
  );
});
