import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { splitInstall } from "@/lib/environments/npm-install";
import { listenOnLoopback, scratchFolder } from "@/test/loopback";
import { commitFiles } from "@/test/repositories";
import { mustRun } from "@/test/sessions";
import { someWork } from "@/test/work";
import { inSession } from "../work";
import { copyInstalls } from "./installs";
import { runIn } from "./run-in";

const INSTALL = { kind: "install", command: "npm ci" };
const logs = (word) => `echo ${word} >> /workspace/scripts.log`;

/** Serves one package with an install script, and is the registry of every session in this file. */
async function aRegistry() {
  const folder = scratchFolder();
  mkdirSync(join(folder, "package"));
  const manifest = {
    name: "fixture",
    version: "1.0.0",
    scripts: { postinstall: `${logs("package")}; echo x >> built` },
  };
  writeFileSync(join(folder, "package/package.json"), JSON.stringify(manifest));
  const tarball = execFileSync("tar", ["-cz", "-C", folder, "package"]);
  const downloads = [];
  const host = await listenOnLoopback(
    http.createServer((request, response) => {
      if (!request.url.endsWith(".tgz")) return response.writeHead(404).end("{}");
      downloads.push(request.url);
      response.end(tarball);
    }),
  );
  vi.stubEnv("npm_config_registry", `http://${host}/`);
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  return { downloads, locked: { version: "1.0.0", resolved: `http://${host}/fixture.tgz`, integrity } };
}

function project(locked, version = "1.0.0") {
  const root = { name: "app", version, dependencies: { fixture: "1.0.0" } };
  const packages = { "": root, "node_modules/fixture": { ...locked, hasInstallScript: true } };
  return {
    "package.json": JSON.stringify({ ...root, scripts: { postinstall: logs("own"), prepare: logs("prepare") } }),
    "package-lock.json": JSON.stringify({ name: "app", lockfileVersion: 3, packages }),
  };
}

test("a package is downloaded once, and each session runs the install scripts on a copy that never goes back", async () => {
  const { downloads, locked } = await aRegistry();
  const work = await someWork();
  const first = await commitFiles(work.repository, project(locked));
  const second = await commitFiles(work.repository, project(locked, "2.0.0"), first);
  const installed = (commit, install) =>
    inSession(work, { commit, writable: true }, async (session) => {
      await install(session, commit);
      return mustRun(session, "cat scripts.log node_modules/fixture/built; echo spoilt >> node_modules/fixture/built");
    });
  const asCheck = async (session, commit) =>
    expect(await runIn(work, session, commit, INSTALL)).toMatchObject({
      ...INSTALL,
      verdict: "pass",
      note: expect.stringContaining("cache"),
    });
  const asExecutor = (session, commit) => copyInstalls(work, session, commit);

  for (const [commit, install] of [
    [first, asCheck],
    [first, asExecutor],
    [second, asCheck],
  ]) {
    const lines = (await installed(commit, install)).trim().split("\n");
    expect(lines.sort()).toEqual(["own", "package", "prepare", "x"]);
  }
  expect(downloads).toHaveLength(1);
}, 180_000);

test("the shared half sees only manifests and settings, and an install that needs code is not split", async () => {
  const split = (files, check = INSTALL) =>
    splitInstall(check, { paths: Object.keys(files), read: async (path) => files[path] ?? null });
  const files = { ...project({ version: "1.0.0" }), ".npmrc": "", "src/a.js": "" };

  expect((await split(files)).files.map(({ path }) => path)).toEqual(["package-lock.json", ".npmrc", "package.json"]);
  expect(await split(project({ resolved: "git+ssh://git@example.com/a.git" }))).toBeNull();
  expect(await split(files, { command: "npm ci && node generate.js" })).toBeNull();
});
