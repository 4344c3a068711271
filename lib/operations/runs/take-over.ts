import { setTimeout as sleep } from "node:timers/promises";
import { workBranchOf } from "@/lib/contracts/take-over";
import type { Task } from "@/lib/core/state";
import { toRun, toTask } from "@/lib/engine/store/rows";
import { setRunBranch } from "@/lib/git/branches";
import { commitTree, mergeCommits } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";
import { readSecretFindings } from "./secret-findings";

const PATIENCE_MS = 30_000;
const POLL_MS = 200;

/** Stops the task's agents, and publishes its work so far. Asking again only publishes it again. */
export async function takeOver(actor: Actor, runId: string, taskId: string): Promise<{ branch: string }> {
  const { orgId } = await authorise(actor, "task.take_over", "run", runId);
  await changeCourse(orgId, runId, { type: "task.take_over", by: personOf(actor), taskId });
  await untilSessionHandsBack(orgId, runId, taskId);
  return { branch: await publishWork(orgId, runId, taskId) };
}

/** If its worker is gone, the work so far is what the task had before this session. */
async function untilSessionHandsBack(orgId: string, runId: string, taskId: string): Promise<void> {
  const stopping = () => inOrganisation(orgId, (tx) => tx.phase.count({ where: { runId, taskId, state: "stopping" } }));
  const deadline = Date.now() + PATIENCE_MS;
  while ((await stopping()) > 0 && Date.now() < deadline) await sleep(POLL_MS);
}

async function publishWork(orgId: string, runId: string, taskId: string): Promise<string> {
  const { run, task, findings } = await inOrganisation(orgId, async (tx) => ({
    run: await tx.run.findUniqueOrThrow({ where: { id: runId } }),
    task: await tx.task.findFirstOrThrow({ where: { runId, id: taskId, status: { not: "dropped" } } }),
    findings: await readSecretFindings(tx, runId),
  }));
  const repository = repositoryOf(orgId, run.projectId);
  const { work, title } = toTask(task);
  let commit = run.headCommit;
  if (work) {
    // A file that the gate refused for a secret must not reach a branch this way either.
    const { allowedSecrets } = toRun(run).agenda;
    const withheld = [...findings.values()]
      .filter(({ fingerprint }) => !allowedSecrets.includes(fingerprint))
      .map(({ path }) => ({ path, from: { commit: work.base, path } }));
    const tree = await editFiles(repository, await joined(repository, work), withheld);
    commit = await commitTree(repository, { tree, parents: [work.base], message: `Work so far: ${title}` });
  }
  const branch = workBranchOf(run.branch, taskId);
  await setRunBranch(repository, branch, commit);
  return branch;
}

/** Where agents that worked side by side disagree, git's markers stay for the person to resolve. */
async function joined(repository: Repository, { commit, alongside = [] }: NonNullable<Task["work"]>): Promise<string> {
  let soFar = commit;
  for (const other of alongside) {
    const { tree } = await mergeCommits(repository, soFar, other);
    soFar = await commitTree(repository, { tree, parents: [soFar, other], message: "Join the agents' work" });
  }
  return soFar;
}
