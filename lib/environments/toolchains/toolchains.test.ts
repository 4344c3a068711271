import { expect, test } from "vitest";
import { DEFAULT_ENVIRONMENT } from "@/lib/contracts/environment";
import { detectBrowser } from "./detect-browser";
import { detectPins } from "./detect-pins";
import { planToolchains, wantedTools } from "./plan";
import { condaRange, npmPackage } from "./versions";

const commitOf = (files) => ({ paths: Object.keys(files), read: async (path) => files[path] ?? null });
const versionsIn = async (files) =>
  Object.fromEntries((await detectPins(commitOf(files))).map(({ tool, version }) => [tool, version]));

test.each([
  [{ ".nvmrc": "# Ours\r\nv22.11.0\r\n" }, { node: "22.11.0" }],
  [{ ".nvmrc": "lts/jod" }, { node: "22" }],
  [{ ".node-version": "lts/*" }, { node: "*" }],
  [{ "package.json": '{"engines":{"node":"^18 || >=22"}}' }, { node: "^18 || >=22" }],
  [{ "package.json": '{"packageManager":"pnpm@9.15.0+sha512.abc"}', "yarn.lock": "" }, { pnpm: "9.15.0" }],
  [{ "pnpm-lock.yaml": "lockfileVersion: '6.0'" }, { pnpm: "8" }],
  [{ "yarn.lock": "__metadata:\n  version: 8" }, { yarn: "4" }],
  [{ ".python-version": "3.12 3.11\n" }, { python: "3.12" }],
  [{ "pyproject.toml": '[project]\nrequires-python = "~= 3.10, != 3.11.*"' }, { python: "^3.10" }],
  [
    { ".tool-versions": "nodejs 22.1.0 20.0.0\ngolang 1.22.3 # CI\njava temurin-21.0.2+13\nterraform 1.9.0" },
    { node: "22.1.0", go: "1.22.3", java: "21" },
  ],
  [{ "go.mod": "module a\n\ngo 1.21\n\ntoolchain go1.22.3\n" }, { go: ">=1.22.3" }],
  [{ "rust-toolchain.toml": '[toolchain]\nchannel = "1.80"', "Cargo.toml": "" }, { rust: "1.80" }],
  [{ "rust-toolchain": "nightly\n" }, { rust: "nightly" }],
  [{ "api/go.mod": "go 1.23", "examples/.nvmrc": "12", "a/b/.python-version": "2.7" }, { go: ">=1.23" }],
  [{ "package.json": "{ broken", ".nvmrc": "\n", "rust-toolchain.toml": "[toolchain]\n=" }, {}],
])("%j asks for %j", async (files, versions) => {
  expect(await versionsIn(files)).toEqual(versions);
});

test("a version file outranks engines, and the root outranks a folder", async () => {
  const files = { "web/.nvmrc": "18", "package.json": '{"engines":{"node":">=20"}}', ".nvmrc": "22" };

  expect(await detectPins(commitOf(files))).toEqual([{ tool: "node", version: "22", source: ".nvmrc" }]);
});

test("the host's toolchain is used where it fits, settings outrank the repository, and a service brings its server", async () => {
  const settings = { ...DEFAULT_ENVIRONMENT, toolchains: { python: "3.11", postgres: "15" }, services: ["postgres"] };
  const pins = await detectPins(commitOf({ ".tool-versions": "nodejs 22\npython 3.13\nredis 7" }));
  const host = {
    node: [{ version: "20.20.2", folder: null }],
    python: [{ version: "3.11.2", folder: null }],
    postgres: ["17.2", "15.18"].map((version) => ({ version, folder: `/usr/postgres/${version}` })),
  };

  expect(await planToolchains(wantedTools(settings, pins), async (tool) => host[tool] ?? [])).toEqual({
    installs: [{ tool: "node", version: "22" }],
    fromHost: { python: "3.11.2", postgres: "15.18" },
    path: ["/usr/postgres/15.18", "/env/toolchains/node/bin"],
  });
});

test("a range is put as conda and npm each read it", () => {
  expect(["22", "3.12.4", "^18 || >=22", "*"].map(condaRange)).toEqual([
    ">=22.0.0,<23.0.0a0",
    "==3.12.4",
    ">=18.0.0,<19.0.0a0|>=22.0.0",
    ">=0",
  ]);
  expect([npmPackage("yarn", "1.22.22"), npmPackage("yarn", "4")]).toEqual(["yarn@1.22.22", "@yarnpkg/cli-dist@4"]);
});

test.each([
  [{ "apps/web/package.json": '{"devDependencies":{"@playwright/test":"1"}}' }, "@playwright/test"],
  [{ "requirements-dev.txt": "pytest\nselenium>=4\n" }, "selenium"],
  [{ "package.json": '{"dependencies":{"eslint-plugin-playwright":"1"}}' }, null],
])("%j needs a browser for %s", async (files, dependency) => {
  expect(await detectBrowser(commitOf(files))).toBe(dependency);
});

test("people can do without a toolchain that the repository names, though never without a Node", async () => {
  const pins = await detectPins(commitOf({ ".nvmrc": "22", "desktop/rust-toolchain": "nightly" }));

  expect(wantedTools({ ...DEFAULT_ENVIRONMENT, toolchains: { node: "none", rust: "none" } }, pins)).toEqual([
    { tool: "node", version: "*" },
  ]);
});
