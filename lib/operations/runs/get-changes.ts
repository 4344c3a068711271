import { AppError } from "@/lib/contracts/errors";
import type { ChangesQuery } from "@/lib/contracts/reviews";
import type { ChangesView } from "@/lib/contracts/run-records";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { recentCommits } from "@/lib/git/commits";
import { changedFiles } from "@/lib/git/diffs";
import type { Repository } from "@/lib/git/repository";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { repositoryWith } from "./run-commits";

/** Without `from`, it is the one commit `to`. */
interface Range {
  from?: string;
  to: string;
}

/** The whole run's changes, those that a checkpoint is about, or those of the commit as which one task landed. */
export async function getChanges(actor: Actor, runId: string, query: ChangesQuery): Promise<ChangesView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { task, checkpoint, since } = query;
  const range = await inOrganisation(orgId, (tx) => {
    if (task) return rangeOfTask(tx, runId, task);
    return checkpoint ? rangeOfCheckpoint(tx, runId, checkpoint) : rangeOfRun(tx, runId);
  });
  const repository = await repositoryWith(orgId, runId, since ? [since] : []);

  const from = since ?? range.from ?? (await parentOf(repository, range.to));
  return { from, to: range.to, files: await changedFiles(repository, from, range.to) };
}

async function rangeOfRun(tx: Transaction, id: string): Promise<Range> {
  const run = await tx.run.findUniqueOrThrow({ where: { id }, select: { baseCommit: true, headCommit: true } });
  return { from: run.baseCommit, to: run.headCommit };
}

async function rangeOfCheckpoint(tx: Transaction, runId: string, id: string): Promise<Range> {
  const row = await tx.checkpoint.findFirst({ where: { runId, id } });
  if (!row) throw new AppError("not_found", "This run has no such checkpoint.");
  const { commits } = toCheckpoint(row);
  if (!commits) throw new AppError("conflict", "This checkpoint is not about a change to the code.");
  return commits;
}

async function rangeOfTask(tx: Transaction, runId: string, id: string): Promise<Range> {
  const task = await tx.task.findFirst({ where: { runId, id, status: { not: "dropped" } }, select: { commit: true } });
  if (!task) throw new AppError("not_found", "This run has no such task.");
  if (!task.commit) throw new AppError("conflict", `${id} has not merged, so it has no changes to show.`);
  return { to: task.commit };
}

async function parentOf(repository: Repository, commit: string): Promise<string> {
  const [, parent] = await recentCommits(repository, commit, 2);
  if (!parent) throw new Error(`A task landed as ${commit}, which has no parent.`);
  return parent.commit;
}
