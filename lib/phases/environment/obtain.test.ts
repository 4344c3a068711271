import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_ENVIRONMENT } from "@/lib/contracts/environment";
import { readAssignedProject } from "@/lib/engine/assigned-project";
import { claimBuild, latestBuild } from "@/lib/engine/environment/builds";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { findMicromamba } from "@/lib/sessions/host-tools";
import { aPerson, aProject } from "@/test/accounts";
import { commitFiles } from "@/test/repositories";
import { mustRun, shell } from "@/test/sessions";
import { blueprintOf } from "./blueprint";
import { environmentAtHand, obtainEnvironment } from "./obtain";
import { prepareSession } from "./prepare";
import { inProjectSession } from "./project-session";

const STAMP = "date +%s%N > /env/stamp";

async function aProjectWith(settings, files = { "README.md": "Hello\n" }, variables = []) {
  const person = await aPerson();
  const { orgId } = person;
  const { id } = await aProject(person);
  const repository = repositoryOf(orgId, id);
  const commit = await commitFiles(repository, files);
  const environment = { ...DEFAULT_ENVIRONMENT, ...settings };
  const project = { ...(await readAssignedProject(orgId, id)), environment, variables };
  const events = [];
  const controller = new AbortController();
  const work = {
    lease: { orgId },
    project,
    repository,
    signal: controller.signal,
    emit: (event) => void events.push(event),
  };
  const source = { commit, trusted: commit };
  const inSession = async (use, kind = "check") => {
    const order = { commit, writable: true, criteriaFiles: [], kind };
    return inProjectSession(work, { ...order, environment: await obtainEnvironment(work, source) }, use);
  };
  return {
    work,
    source,
    inSession,
    stop: () => controller.abort(),
    run: (script, kind?) => inSession((session) => mustRun(session, script), kind),
    builds: () => events.filter(({ text }) => text?.endsWith("Run the setup script.")).length,
    latest: () => inOrganisation(orgId, (tx) => latestBuild(tx, id)),
  };
}

test("a project that asks for nothing has the host's Node, and no build", async () => {
  const { work, source, latest } = await aProjectWith({}, { "package.json": '{"engines":{"node":">=18"}}' });

  expect(await obtainEnvironment(work, source)).toMatchObject({
    folder: null,
    versions: { Node: process.versions.node },
  });
  expect(await latest()).toBeNull();
});

test("sessions that start together share one read-only build, and a machine without a copy unpacks the same one", async () => {
  const { work, source, run, builds, inSession } = await aProjectWith({ setup: `${STAMP}; chmod a-w /env` });

  const stamps = await Promise.all([1, 2, 3].map(() => run("cat /env/stamp")));
  rmSync((await obtainEnvironment(work, source)).folder, { recursive: true });
  stamps.push(await run("cat /env/stamp"));

  expect(new Set(stamps).size).toBe(1);
  expect(builds()).toBe(1);
  expect((await inSession((session) => shell(session, "touch /env/stamp"))).stderr).toContain("Read-only");
});

test("a build is made again when a file that the setup script names changes, or when people ask, and not otherwise", async () => {
  const files = { "scripts/tools.sh": "ls -R > /env/seen", "src/a.js": "" };
  const { work, source, run, builds } = await aProjectWith({ setup: "sh ./scripts/tools.sh" }, files);
  const after = (changes) => commitFiles(work.repository, changes, source.commit);
  const [unrelated, edited] = [await after({ "src/b.js": "" }), await after({ "scripts/tools.sh": "true" })];

  expect(await run("cat /env/seen")).not.toContain("src");
  await obtainEnvironment(work, { commit: unrelated, trusted: unrelated });
  await obtainEnvironment(work, { commit: edited, trusted: source.trusted });
  expect(builds()).toBe(1);
  await obtainEnvironment(work, { commit: edited, trusted: edited });
  await obtainEnvironment(work, source, true);
  expect(builds()).toBe(3);
});

test("a build's log is live, a stopped build is forgotten, and the lead does not wait for it", async () => {
  const { work, source, latest, stop } = await aProjectWith({ setup: "echo so far; sleep 600" });
  const building = obtainEnvironment(work, source).catch((error) => error.name);

  await expect
    .poll(latest, { timeout: 120_000 })
    .toMatchObject({ status: "building", step: "Run the setup script", log: expect.stringContaining("so far") });
  expect((await environmentAtHand(work, source)).folder).toBeNull();
  stop();

  expect(await building).toBe("AbortError");
  expect(await latest()).toBeNull();
});

test("a dead worker's build is taken over", async () => {
  const { work, source, run } = await aProjectWith({ setup: STAMP });
  const { orgId } = work.lease;
  await claimBuild({ orgId, projectId: work.project.id, key: (await blueprintOf(work, source)).key }, () => true);

  await inOrganisation(orgId, (tx) => tx.environmentBuild.updateMany({ data: { seenAt: new Date(0) } }));

  expect(await run("cat /env/stamp")).toMatch(/^\d+\n$/);
});

test("a failed build names its step and shows its output without secrets", async () => {
  const variables = [
    { type: "variable", name: "LICENCE", value: "made-up-licence", secret: true, sessions: ["setup"] },
  ];
  const { work, source, latest } = await aProjectWith(
    { setup: 'echo "no $LICENCE"; false; true' },
    undefined,
    variables,
  );
  work.project.secrets = ["made-up-licence"];

  await expect(obtainEnvironment(work, source)).rejects.toMatchObject({
    message: expect.stringContaining('"Run the setup script"'),
    trouble: { detail: expect.stringContaining("no [redacted]\n[Exit code 1.]") },
  });
  expect(await latest()).toMatchObject({ status: "failed", log: expect.stringContaining("no [redacted]") });
});

test("without micromamba, people are told what to install", async () => {
  const { work, source } = await aProjectWith({}, { ".python-version": "3.99" });
  const folders = process.env.PATH.split(":");
  const withoutMicromamba = folders.filter((folder) => !existsSync(join(folder, "micromamba")));
  vi.stubEnv("PATH", withoutMicromamba.join(":"));
  onTestFinished(() => void vi.unstubAllEnvs());

  await expect(obtainEnvironment(work, source)).rejects.toMatchObject({
    message: expect.stringContaining("needs Python 3.99"),
    advice: expect.stringContaining("Install micromamba"),
  });
});

test("what a setup script puts in front of a toolchain is recorded, and refused if the project asks for another", async () => {
  const setup = "printf '#!/bin/sh\\necho v7.1.0' > /env/bin/node; chmod +x /env/bin/node";
  const { work, source } = await aProjectWith({ setup });

  expect((await obtainEnvironment(work, source)).versions).toEqual({ Node: "7.1.0" });
  work.project.environment.toolchains = { node: ">=18" };
  await expect(obtainEnvironment(work, source)).rejects.toThrow("leaves Node 7.1.0 first on the PATH");
});

test.runIf(findMicromamba())("Bundler installs a gem, although Ruby is read-only", async () => {
  const { run } = await aProjectWith(
    {},
    {
      ".tool-versions": "ruby 3.3\n",
      Gemfile: 'source "https://gems.invalid"\ngem "a"\n',
      "vendor/cache/lib/a.rb": 'puts "Loaded"\n',
      "vendor/cache/spec":
        'Gem::Specification.new("a", "1") { _1.summary = "A"; _1.author = "A"; _1.files = ["lib/a.rb"] }',
    },
  );

  const script = `(cd vendor/cache; gem build spec) >&2; bundle install --local >&2; bundle exec ruby -e 'require "a"'`;

  expect(await run(script)).toBe("Loaded\n");
});

test("an agent has the pnpm that the project pins, and the Yarn and Bun that people set", async () => {
  const files = { "package.json": '{"packageManager":"pnpm@9.15.0"}' };
  const { run } = await aProjectWith({ toolchains: { yarn: "4.5.3", bun: "1.2.0" } }, files);

  const versions = await run("pnpm --version; cd /tmp; yarn --version; bun --version; command -v pnpm", "agent");

  expect(versions).toBe("9.15.0\n4.5.3\n1.2.0\n/env/toolchains/pnpm/bin/pnpm\n");
});

test("a project that depends on Playwright drives a browser with no setting of its own", async () => {
  const { inSession } = await aProjectWith({}, { "package.json": '{"devDependencies":{"playwright":"1"}}' });
  const mounts = [{ source: join(process.cwd(), "node_modules/playwright-core"), target: "/opt/playwright" }];
  const script = `require("/opt/playwright").chromium.launch().then(async (browser) => {
    const page = await browser.newPage();
    await page.setContent("<title>Rendered</title>");
    console.log(await page.title());
    await browser.close();
  })`;

  expect(await inSession((session) => mustRun(session, `node -e '${script}'`, { mounts }))).toBe("Rendered\n");
});

test("Redis is empty in each session, and a service that ends before it listens is named with its output", async () => {
  const broken = { name: "search", command: "redis-cli ping; exit 3", port: 7700 };
  const { work, run, inSession } = await aProjectWith({ services: ["redis", broken] });
  const count = 'redis-cli -u "$REDIS_URL" incr visits';

  expect([await run(count), await run(count)]).toEqual(["1\n", "1\n"]);
  await expect(inSession((session) => prepareSession(work, session))).rejects.toMatchObject({
    message: "The service search did not listen on port 7700 before it ended with code 3.",
    trouble: { detail: expect.stringContaining("PONG") },
  });
});
