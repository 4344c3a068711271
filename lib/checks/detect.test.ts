import { expect, test } from "vitest";
import { detectChecks } from "./detect-checks";
import { detectProjectType } from "./detect-project-type";

const detectIn = (files) => detectChecks(async (path) => files[path] ?? null);

test("a project's scripts become its checks, after an install from its lockfile", async () => {
  const scripts = { test: "vitest", build: "tsc", lint: "eslint", "type-check": "tsc", deploy: "x" };

  expect(
    await detectIn({
      "package.json": JSON.stringify({ scripts, devDependencies: { a: "1" } }),
      "package-lock.json": "{}",
    }),
  ).toEqual([
    { kind: "install", command: "npm ci" },
    { kind: "types", command: "npm run type-check" },
    { kind: "lint", command: "npm run lint" },
    { kind: "build", command: "npm run build" },
    { kind: "test", command: "npm test" },
  ]);
});

test.each([
  ["dependencies and no lockfile", '\uFEFF{"dependencies":{"a":"1"}}'],
  ["a syntax error", '{"scripts":'],
  ["no object", "null"],
])("a package.json with %s gets an install that writes no lockfile", async (_name, manifest) => {
  expect(await detectIn({ "package.json": manifest })).toEqual([
    { kind: "install", command: "npm install --no-package-lock" },
  ]);
});

test("nothing to install and npm's placeholder test make no check", async () => {
  const scripts = { test: 'echo "Error: no test specified" && exit 1' };

  expect(await detectIn({ "package.json": JSON.stringify({ scripts, dependencies: {} }) })).toEqual([]);
  expect(await detectIn({ "package.json": "{}" })).toEqual([]);
  expect(await detectIn({})).toEqual([]);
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
