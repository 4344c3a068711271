import { beforeAll, expect, test, vi } from "vitest";
import { setRegistry } from "@/lib/operations/network/set-registry";
import { aPerson, aProject } from "@/test/accounts";
import { certificateIn } from "@/test/certificate";
import { ADVISORY, anNpmRegistry } from "@/test/npm-registry";
import { aPythonIndex } from "@/test/python-index";
import { commitFiles } from "@/test/repositories";
import { mustRun } from "@/test/sessions";
import { makeFolder, removeFolder } from "@/test/setup/folders";
import { withOwnRegistries } from "@/test/setup/registries";
import { someWork } from "@/test/work";
import { projectChecksAt } from "../project-checks";
import { inSession } from "../work";
import { copyInstalls } from "./installs";
import { runIn } from "./run-in";

const TOKEN = "made-up-registry-token";
const logs = (word) => `echo ${word} >> /tmp/scripts.log`;

withOwnRegistries();

let certificate;
beforeAll(() => {
  const folder = makeFolder();
  certificate = certificateIn(folder);
  // The operator's settings are read once, at the first session.
  vi.stubEnv("REQUESTS_CA_BUNDLE", certificate.path);
  return () => removeFolder(folder);
});

/** Work on a project that has `registry` among its private ones. */
async function workWith(registry) {
  const person = await aPerson();
  const { id } = await aProject(person);
  await setRegistry(person, id, { url: registry.url, token: TOKEN, scope: "@acme" });
  const work = await someWork();
  return { ...work, lease: { ...work.lease, orgId: person.orgId }, project: { ...work.project, id } };
}

function workspace({ link = "1.0.0", ...fields }) {
  const scripts = { postinstall: logs("own") };
  return {
    "package.json": JSON.stringify({ name: "root", private: true, workspaces: ["packages/*"], scripts, ...fields }),
    "packages/app/package.json": JSON.stringify({
      name: "app",
      version: "1.0.0",
      dependencies: { "@acme/built": "1.0.0", tool: link },
    }),
    "packages/tool/package.json": JSON.stringify({ name: "tool", version: "1.0.0", bin: "tool.js" }),
    "packages/tool/tool.js": { mode: "100755", content: '#!/usr/bin/env node\nconsole.log("tool");' },
  };
}

const MANAGERS = [
  {
    name: "npm",
    lock: "npm install --package-lock-only --ignore-scripts",
    lockfile: "package-lock.json",
    run: "npm exec --no --",
  },
  {
    name: "pnpm",
    manifest: { link: "workspace:*" },
    files: { "pnpm-workspace.yaml": "packages: [packages/*]\nonlyBuiltDependencies: ['@acme/built']\n" },
    lock: "pnpm install --lockfile-only",
    lockfile: "pnpm-lock.yaml",
    run: "pnpm exec",
  },
  { name: "Yarn 1", lock: "yarn install --ignore-scripts", lockfile: "yarn.lock", run: "yarn -s run", audits: false },
  {
    name: "Yarn Berry",
    manifest: { packageManager: "yarn@4.9.2", link: "workspace:*" },
    lock: "yarn install --mode=update-lockfile",
    lockfile: "yarn.lock",
    run: "yarn run",
    node: "yarn node",
  },
  {
    name: "Bun",
    manifest: { trustedDependencies: ["@acme/built"] },
    lock: "bun install --lockfile-only",
    lockfile: "bun.lock",
    run: "bun run",
  },
];

test.each(MANAGERS)(
  "$name downloads a private package once, and each session runs the install scripts on a copy that never goes back",
  async ({ manifest = {}, files, lock, lockfile, run, node = "node", audits = true }) => {
    const packages = {
      "@acme/built": { scripts: { postinstall: `${logs("package")} && echo x >> built` } },
      "@acme/added": {},
    };
    const registry = await anNpmRegistry(packages, { certificate, token: TOKEN, vulnerable: "@acme/built" });
    const work = await workWith(registry);
    const within = (commit, use) => inSession(work, { commit, writable: true }, (session) => use(session, commit));
    const unlocked = await commitFiles(work.repository, { ...workspace(manifest), ...files });
    const locked = await within(unlocked, (session) => mustRun(session, `${lock} >&2; cat ${lockfile}`));
    const first = await commitFiles(work.repository, { [lockfile]: locked }, unlocked);
    const edited = await commitFiles(work.repository, workspace({ ...manifest, description: "Edited" }), first);
    const checks = await projectChecksAt(work, first);
    const [install, audit] = ["install", "audit"].map((wanted) => checks.find(({ kind }) => kind === wanted));
    const before = registry.downloads();

    async function expectInstalled(session) {
      const built = `built=$(${node} -p 'require("path").dirname(require.resolve("@acme/built"))')/built`;
      const output = await mustRun(
        session,
        `cd packages/app; ${built}; ${run} tool; cat /tmp/scripts.log $built; echo spoilt >> $built`,
      );
      expect(output.trim().split("\n").sort()).toEqual(["own", "package", "tool", "x"]);
    }
    await within(first, async (session) => {
      const result = await runIn(work, session, first, install);
      expect(result, result.output).toMatchObject({
        ...install,
        verdict: "pass",
        note: expect.stringContaining("cache"),
      });
      await expectInstalled(session);
      if (!audits) return;
      const elsewhere = `export npm_config_registry=${registry.url} YARN_NPM_REGISTRY_SERVER=${registry.url}`;
      const audited = await runIn(work, session, first, { ...audit, command: `${elsewhere}; ${audit.command}` });
      expect(audited.report.diagnostics, audited.output).toEqual([
        `@acme/built: ${ADVISORY.title} (high, ${ADVISORY.url})`,
      ]);
      expect(audited.verdict).toBe("fail");
    });
    await within(edited, async (session) => {
      await copyInstalls(work, session, edited);
      await expectInstalled(session);
      expect(registry.downloads() - before).toBe(1);
      const adding = `cd packages/app; ${lock.split(" ")[0]} add @acme/added >&2; ${node} -p 'require("@acme/added")'`;
      expect(await mustRun(session, adding)).toBe("@acme/added\n");
    });

    expect(JSON.stringify(work.events)).not.toContain(TOKEN);
    expect(work.events.filter(({ type }) => type === "host.refused")).toEqual([]);
  },
);

test("pip's wheels are downloaded once, and each session has a virtual environment of its own", async () => {
  const index = await aPythonIndex({ greeting: { "greeting.py": "WORD = 'hello'" } });
  const work = await workWith({ url: new URL("/npm/", index.url).href });
  const commit = await commitFiles(work.repository, {
    "requirements.txt": `--index-url ${index.url}\ngreeting==1.0\n`,
  });

  for (let times = 0; times < 2; times += 1) {
    const printed = await inSession(work, { commit, writable: true }, async (session) => {
      await copyInstalls(work, session, commit);
      return mustRun(
        session,
        ".venv/bin/python -c 'import greeting; print(greeting.WORD)'; rm .venv/lib/*/*/greeting.py",
      );
    });
    expect(printed).toBe("hello\n");
  }
  expect(index.downloads).toEqual(["greeting"]);
});

test.each([
  ["uv.lock", '[project]\ndependencies = ["greeting"]'],
  ["poetry.lock", '[tool.poetry.dependencies]\ngreeting = "*"'],
])("pip installs the version in %s, and no other", async (lockfile, pyproject) => {
  const index = await aPythonIndex({ greeting: { "greeting.py": "" } });
  const work = await workWith({ url: new URL("/npm/", index.url).href });
  async function installLockedTo(version) {
    const commit = await commitFiles(work.repository, {
      "pyproject.toml": pyproject,
      "requirements.txt": `--index-url ${index.url}\n`,
      [lockfile]: `[[package]]\nname = "greeting"\nversion = "${version}"\n`,
    });
    const [install] = await projectChecksAt(work, commit);
    return inSession(work, { commit, writable: true }, (session) => runIn(work, session, commit, install));
  }

  const [locked, gone] = [await installLockedTo("1.0"), await installLockedTo("0.9")];
  expect(locked, locked.output).toMatchObject({ verdict: "pass", note: expect.stringContaining("cache") });
  expect(gone).toMatchObject({ verdict: "fail", output: expect.stringContaining("greeting==0.9") });
});

test("an executor gets an install that cannot be cached too, and none of its leavings", async () => {
  const work = await someWork();
  const command = "mkdir node_modules && echo made > yarn.lock && echo edited > README.md";
  work.project.checks = [{ kind: "install", command }];
  const commit = await commitFiles(work.repository, { "README.md": "Hello\n" });

  const found = await inSession(work, { commit, writable: true }, async (session) => {
    await copyInstalls(work, session, commit);
    return mustRun(session, "ls; cat README.md");
  });
  expect(found).toBe("README.md\nnode_modules\nHello\n");
});
