import { expect, test } from "vitest";
import { workBranchOf } from "@/lib/contracts/take-over";
import { setRunBranch } from "@/lib/git/branches";
import { pinObject } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import { git } from "@/lib/git/run-git";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson, aProject } from "@/test/accounts";
import { append, notices, storedEvents } from "@/test/event-log";
import { pushToMain } from "@/test/runs/harness";
import { aStoredRun } from "@/test/stored-run";
import { call } from "@/test/web";
import { clearIfOld } from "./apply-retention";
import { findOldLogs } from "./old-logs";
import { collect } from "./repositories";

const LONG_AGO = new Date(0);

async function anEndedRun() {
  const person = await aPerson();
  const { id: projectId } = await aProject(person);
  const run = await aStoredRun(person.orgId, { projectId, status: "verified", endedAt: LONG_AGO });
  return { ...run, person, repository: repositoryOf(person.orgId, projectId) };
}

test("a run that is sent back to work after it was listed as old keeps its log", async () => {
  const run = await anEndedRun();
  const endAt = (endedAt) => inOrganisation(run.orgId, (tx) => tx.run.updateMany({ data: { endedAt } }));
  await append(run, [...notices(3), { type: "run.status", status: "verified", reason: null }]);
  await inOrganisation(run.orgId, (tx) => tx.event.updateMany({ data: { at: LONG_AGO } }));
  expect(await findOldLogs(90)).toContainEqual(expect.objectContaining({ logId: run.runId }));

  await endAt(null);
  await clearIfOld(run.runId, 90);
  expect(await storedEvents(run)).toHaveLength(4);

  await endAt(LONG_AGO);
  await clearIfOld(run.runId, 90);
  expect(await storedEvents(run)).toHaveLength(2);
});

test("a deleted run leaves no ref, and a collection that comes too early for its objects is followed by one more", async () => {
  const { person, repository, add, ...run } = await anEndedRun();
  const commit = await pushToMain(repository, { "a.txt": "A" });
  const branch = `proofline/${run.runId}`;
  await add("task");
  await pinObject(repository, run.runId, commit);
  for (const name of [branch, workBranchOf(branch, "T1")]) await setRunBranch(repository, name, commit);
  async function collectNow() {
    await inOrganisation(run.orgId, (tx) => tx.project.updateMany({ data: { collectAt: LONG_AGO } }));
    await collect(run, new AbortController().signal);
    return (await inOrganisation(run.orgId, (tx) => tx.project.findFirstOrThrow())).collectAt;
  }

  await call(person, "DELETE", `/runs/${run.runId}`);

  expect(await collectNow()).toBeInstanceOf(Date);
  expect(await collectNow()).toBeNull();
  expect(await git(repository, ["for-each-ref", "--format=%(refname)"])).toBe("refs/heads/main");
});
