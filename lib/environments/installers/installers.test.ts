import { expect, test } from "vitest";
import { splitInstall } from ".";

const split = (command, files, directory?, given = []) =>
  splitInstall({ command, directory }, { paths: Object.keys(files), read: async (path) => files[path] ?? null }, given);
const npmLock = (entry) => JSON.stringify({ packages: { "": {}, "node_modules/one": entry } });
const PNPM = "pnpm install --frozen-lockfile";
const PIP = "python3 -m venv .venv && .venv/bin/python -m pip install";

test("the shared half is shown the lockfile, manifests, patches, programs and settings of its own folder", async () => {
  const names = ["pnpm-lock.yaml", "package.json", "patches/one.patch", "cli.js", ".npmrc", "src/index.js"];
  const files = Object.fromEntries([
    ...names.map((name) => [`web/${name}`, '{"bin":"./cli.js"}']),
    ["package.json", "{}"],
  ]);
  const { files: shown, settings } = await split(PNPM, files, "web");

  expect([...shown, ...settings].map(({ path }) => path)).toEqual(names.slice(0, -1).map((name) => `web/${name}`));
});

test("a Python package's dependencies are shared, and each session builds the package itself", async () => {
  const pyproject = '[project]\ndependencies = ["httpx>=0.27"]\noptional-dependencies.dev = ["ruff"]';
  const { withoutScripts, scripts } = await split(`${PIP} -e '.[dev]' pytest`, { "pyproject.toml": pyproject });

  expect(withoutScripts).toBe(`${PIP} --only-binary=:all: pytest 'httpx>=0.27' 'ruff'`);
  expect(scripts).toBe(".venv/bin/python -m pip install -e '.[dev]' pytest");
});

test("Go and Cargo share their downloads, and are shown no source", async () => {
  const named = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
  const go = await split("go mod download", named("go.mod", "go.sum", "tool/go.mod", "main.go"));
  const cargo = await split("cargo fetch --locked", named("Cargo.lock", "Cargo.toml", "src/main.rs", "src/util.rs"));

  expect(go.files.map(({ path }) => path)).toEqual(["go.mod", "go.sum", "tool/go.mod"]);
  expect(cargo.files.map(({ path }) => path)).toEqual(["Cargo.lock", "Cargo.toml"]);
  expect(cargo.withoutScripts).toContain("for target in './src/main.rs';");
});

test.each([
  [`${PIP} one`, "PIP_INDEX_URL", false],
  [`${PIP} one`, "NPM_CONFIG_REGISTRY", true],
  ["npm ci", "npm_config_registry", false],
  ["npm ci", ".npmrc", false],
  ["npm ci", ".env.test", true],
])("%s, in a project that gives its sessions %s, is shared: %s", async (command, given, isShared) => {
  expect((await split(command, { "package-lock.json": npmLock({}) }, "", [given])) !== null).toBe(isShared);
});

test.each([
  ["cargo fetch --locked", { "Cargo.lock": 'source = "git+https://example.com/one"' }],
  ["npm ci && node generate.js", { "package-lock.json": npmLock({}) }],
  ["npm ci", { "package-lock.json": npmLock({ resolved: "git+ssh://git@example.com/a.git" }) }],
  ["npm ci", { "package-lock.json": npmLock({}), "node_modules/one/index.js": "" }],
  [PNPM, { "pnpm-lock.yaml": "pnpmfileChecksum: abc" }],
  [PNPM, { "pnpm-lock.yaml": "    resolution: {directory: one, type: directory}" }],
  ["yarn install --frozen-lockfile", { "yarn.lock": '"one@file:../one":' }],
  ["yarn install --immutable", { "yarn.lock": "", ".yarnrc.yml": "plugins:\n  - path: own.cjs" }],
  ["bun install --frozen-lockfile", { "bun.lock": '"one": ["one@github:acme/one#1"]' }],
  [`${PIP} -r requirements.txt`, { "requirements.txt": "one @ git+https://example.com/one" }],
  [`${PIP} -r requirements.txt`, { "requirements.txt": "-e ." }],
  [`${PIP} one; python generate.py`, {}],
])("an install that may run code is not shared: %s with %j", async (command, files) => {
  expect(await split(command, files)).toBeNull();
});
