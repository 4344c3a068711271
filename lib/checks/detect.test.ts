import { expect, test } from "vitest";
import { MAX_PROJECT_CHECKS } from "@/lib/contracts/projects";
import { describeDropped } from "@/lib/core/checks/dropped";
import { detectIn, manifest } from "@/test/checks";
import { detectEveryCheck } from "./detect-checks";
import { detectProjectType } from "./detect-project-type";

const DEPENDS = { dependencies: { a: "1" } };
const commandsIn = async (files) =>
  (await detectIn(files)).map(({ command, directory }) => (directory ? `${directory}: ${command}` : command));

test("a project's scripts become its checks, after an install from its lockfile", async () => {
  const scripts = { test: "vitest", build: "tsc", lint: "eslint", "type-check": "tsc", deploy: "x" };

  expect(
    await detectIn({
      "package.json": JSON.stringify({ scripts, devDependencies: { a: "1" } }),
      "package-lock.json": null,
    }),
  ).toEqual([
    { kind: "install", command: "npm ci" },
    { kind: "types", command: "npm run type-check" },
    { kind: "lint", command: "npm run lint" },
    { kind: "build", command: "npm run build" },
    { kind: "test", command: "npm test" },
    { kind: "audit", command: "npm audit --audit-level=high --json" },
  ]);
});

test.each([
  ["dependencies and no lockfile", '\uFEFF{"dependencies":{"a":"1"}}'],
  ["a syntax error", '{"scripts":'],
  ["no object", "null"],
])("a package.json with %s gets an install that writes no lockfile", async (_name, text) => {
  expect(await commandsIn({ "package.json": text })).toContain("npm install --no-package-lock");
});

test("nothing to install and npm's placeholder test make no check", async () => {
  const scripts = { test: 'echo "Error: no test specified" && exit 1' };

  expect(await detectIn({ "package.json": JSON.stringify({ scripts, dependencies: {} }) })).toEqual([]);
  expect(await detectIn({ "package.json": "{}" })).toEqual([]);
  expect(await detectIn({})).toEqual([]);
});

test.each([
  [{ "pnpm-lock.yaml": "" }, "", "pnpm install --frozen-lockfile", "pnpm test"],
  [{ "package-lock.json": "" }, "pnpm@9.1.0", "pnpm install --no-frozen-lockfile", "pnpm test"],
  [{ "yarn.lock": "# yarn lockfile v1" }, "", "yarn install --frozen-lockfile", "yarn test"],
  [{ "yarn.lock": "__metadata:\n  version: 8" }, "", "yarn install --immutable", "yarn test"],
  [{ "bun.lockb": null }, "", "bun install --frozen-lockfile", "bun run test"],
])("%j with packageManager %j installs with %s", async (files, packageManager, ...expected) => {
  const commands = await commandsIn({
    "package.json": manifest({ test: "x" }, { ...DEPENDS, packageManager }),
    ...files,
  });

  expect(commands).toEqual([...expected, expect.stringContaining("audit")]);
});

test.each([
  ["npm", { workspaces: ["./packages/*", "!packages/alone"] }, {}],
  ["pnpm", {}, { "pnpm-workspace.yaml": "packages:\n  - 'packages/**' # ours\n  - '!**/alone'\ncatalog:\n  - tools" }],
])("a %s workspace installs once, and its members run only what the root does not", async (program, fields, files) => {
  const commands = await commandsIn({
    ...files,
    "package.json": manifest({ lint: "x" }, fields),
    "packages/a/package.json": manifest({ lint: "x", test: "x" }, DEPENDS),
    "packages/alone/package.json": manifest({ lint: "x" }),
    "tools/package.json": manifest({ test: "x" }),
  });

  expect(commands).toEqual([
    expect.stringMatching(`^${program} install`),
    `${program} run lint`,
    "packages/alone: npm run lint",
    "tools: npm test",
    `packages/a: ${program} test`,
    expect.stringMatching(`^${program} audit`),
  ]);
});

test("fixtures, examples and vendored code are no projects", async () => {
  const folders = ["test/fixtures/a", "tests/app", "examples/b", "vendor/c", "node_modules/d", ".github/e"];
  const files = folders.map((folder) => [`${folder}/package.json`, manifest({ test: "x" })]);

  expect(await detectIn(Object.fromEntries(files))).toEqual([]);
});

test("past the limit, the checks nearest to the root are kept", async () => {
  const nested = Array.from({ length: 100 }, (_, index) => [`apps/${index}/package.json`, manifest({ lint: "x" })]);
  const commands = await commandsIn({ ...Object.fromEntries(nested), "package.json": manifest({ test: "x" }) });

  expect(commands).toHaveLength(MAX_PROJECT_CHECKS);
  expect(commands).toContain("npm test");
});

test("the checks that are dropped are named", async () => {
  const paths = Array.from({ length: MAX_PROJECT_CHECKS + 2 }, (_, index) => `apps/${index}/package.json`);
  const { dropped } = await detectEveryCheck({ paths, read: async () => manifest({ lint: "x" }) });

  expect(describeDropped(dropped)).toContain("2 detected checks will not run: lint in apps/20 and lint in apps/21.");
});

test("a Python project is audited if it installs pip-audit", async () => {
  const audits = async (requirements) =>
    (await detectIn({ "requirements-dev.txt": requirements })).some(({ kind }) => kind === "audit");

  expect([await audits("attrs\npip-audit==2.9.0\n"), await audits("attrs\n")]).toEqual([true, false]);
});

test("a Python package installs into a virtual environment, which its checks use", async () => {
  const pyproject = `[build-system]
[project]
dependencies = ["attrs"]
optional-dependencies = { test = ["pytest-cov"], docs = ["sphinx"] }
[dependency-groups]
dev = ["freezegun>=1; os_name != 'nt'", { include-group = "lint" }]
[tool.ruff.lint]
[tool.mypy]`;
  const files = {
    "api/pyproject.toml": pyproject,
    "api/tests/unit/test_a.py": "",
    "api/docs/requirements.txt": "sphinx",
  };

  expect(await commandsIn(files)).toEqual([
    String.raw`api: python3 -m venv .venv && .venv/bin/python -m pip install -e '.[test]' 'freezegun>=1; os_name != '\''nt'\''' pytest ruff mypy`,
    "api: .venv/bin/python -m mypy .",
    "api: .venv/bin/python -m ruff check .",
    "api: .venv/bin/python -m pytest",
  ]);
});

test("a Python project installs only when it has something to install", async () => {
  expect(await commandsIn({ "requirements.txt": "# none\n", "test_a.py": "" })).toEqual(["python3 -m pytest"]);
  expect(await commandsIn({ "pyproject.toml": "not toml [", "test_a.py": "" })).toEqual(["python3 -m pytest"]);
  expect(await commandsIn({ "requirements.txt": "attrs" })).toEqual([expect.stringMatching(/-r requirements.txt$/)]);
});

test("Go and Cargo projects have their own folders, and a Makefile fills the gaps", async () => {
  const commands = await commandsIn({
    "go.mod": "module a\nrequire b v1.0.0",
    Makefile: "lint := x\n.PHONY: test\ninstall test typecheck: deps\n\ttrue",
    "rust/Cargo.toml": '[workspace]\nmembers = ["core"]',
    "rust/core/Cargo.toml": "[package]",
  });

  expect(commands).toEqual([
    "go mod download",
    "make typecheck",
    "go vet ./...",
    "go build ./...",
    "rust: cargo build --workspace",
    "go test ./...",
    "rust: cargo test --workspace --no-fail-fast",
  ]);
});

test.each([
  [[], "empty"],
  [["README.md"], "other"],
  [["package.json", "tools/setup.py"], "node"],
  [["package.json", "pyproject.toml"], "python"],
  [["server/go.mod"], "go"],
  [["Cargo.toml"], "rust"],
])("a project with %j is of type %s", (paths, type) => {
  expect(detectProjectType(paths)).toBe(type);
});
