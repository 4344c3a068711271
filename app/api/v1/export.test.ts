import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendEvents } from "@/lib/engine/events/append";
import { moveBranch, setRunBranch } from "@/lib/git/branches";
import { pinObject } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProject } from "@/test/accounts";
import { scratchFolder } from "@/test/loopback";
import { commitFiles } from "@/test/repositories";
import { aStoredRun } from "@/test/stored-run";
import { call, handle } from "@/test/web";

function download({ token }, projectId) {
  const headers = { authorization: `Bearer ${token}` };
  return handle(new Request(`${config().url}/api/v1/projects/${projectId}/export`, { headers }));
}

async function unpacked(person, projectId) {
  const folder = scratchFolder();
  execFileSync("tar", ["-xzC", folder], {
    input: Buffer.from(await (await download(person, projectId)).arrayBuffer()),
  });
  return folder;
}

async function aPushedProject(person, files) {
  const { id } = await aProject(person);
  const repository = repositoryOf(person.orgId, id);
  const main = await commitFiles(repository, files);
  await moveBranch(repository, "main", main, null);
  return { id, repository, main };
}

test("an export can be cloned from, with the visible branches and nothing private", async () => {
  const person = await aPerson();
  const { id, repository, main } = await aPushedProject(person, { "README.md": "Hello\n" });
  await setRunBranch(repository, "proofline/search", await commitFiles(repository, { "search.js": "" }, main));
  await pinObject(repository, "run_1", await commitFiles(repository, { "refused.js": "" }, main));

  const cwd = await unpacked(person, id);
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("clone", "--quiet", "repository.bundle", "clone");
  expect(readFileSync(join(cwd, "clone/README.md"), "utf8")).toBe("Hello\n");
  expect(git("-C", "clone", "ls-tree", "--name-only", "origin/proofline/search")).toBe("README.md\nsearch.js\n");
  expect(git("ls-remote", "repository.bundle").match(/\S+$/gm).sort()).toEqual([
    "HEAD",
    "refs/heads/main",
    "refs/heads/proofline/search",
  ]);
  expect((await call(person, "GET", `/orgs/${person.orgId}/audit?action=project.export`)).body.entries).toHaveLength(1);
});

test("an export holds the settings and each run with all its events, and no lease", async () => {
  const person = await aPerson();
  const { id: projectId } = await aProject(person, "shop");
  const { add, runId, orgId } = await aStoredRun(person.orgId, { projectId });
  for (const part of ["criterion", "criteriaFile", "plan", "task", "checkpoint", "message", "evidence"])
    await add(part);
  await add("phase", { leaseToken: "made-up-lease" });
  await inOrganisation(orgId, (tx) => appendEvents(tx, { orgId, runId }, Array(1001).fill({ type: "comments" })));

  const folder = await unpacked(person, projectId);
  const read = (...path) => JSON.parse(readFileSync(join(folder, ...path), "utf8"));
  const pages = (name) =>
    readdirSync(join(folder, "runs", runId, name)).flatMap((page) => read("runs", runId, name, page));
  const run = read("runs", runId, "run.json");
  expect(readdirSync(folder)).toEqual(["pipelines.json", "project.json", "runs"]);
  expect(read("project.json")).toMatchObject({ name: "shop", lowestTier: "fast" });
  expect(run).toMatchObject({
    brief: "Add search",
    criteria: [{ text: "It works" }],
    criteriaFiles: [{ path: "search.sh" }],
    plans: [{ version: 1 }],
    tasks: [{ title: "Index" }],
    checkpoints: [{ question: "Build this?" }],
    messages: [{ text: "Hello" }],
    comments: [],
  });
  expect(JSON.stringify(run)).not.toContain("made-up-lease");
  expect(pages("evidence")).toMatchObject([{ output: "ok\n" }]);
  expect(pages("events").map(({ seq }) => seq)).toEqual(Array.from({ length: 1001 }, (_, index) => index + 1));
});

test("a download that is broken off leaves no bundle behind", async () => {
  const person = await aPerson();
  const { id, repository } = await aPushedProject(person, { "noise.bin": randomBytes(3_000_000) });
  const leftovers = () => readdirSync(repository.path).filter((name) => name.startsWith("export-"));

  const reader = (await download(person, id)).body.getReader();
  for (let received = 0; received < 100_000;) received += (await reader.read()).value.length;
  expect(leftovers()).toHaveLength(1);
  await reader.cancel();
  await expect.poll(leftovers, { timeout: 10_000 }).toEqual([]);
});
