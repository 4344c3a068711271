import { AppError } from "@/lib/contracts/errors";
import type { ChangesView } from "@/lib/contracts/runs";
import { recentCommits } from "@/lib/git/commits";
import { changedFiles } from "@/lib/git/diffs";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** The whole run's changes, or those of the commit as which one task landed. */
export async function getChanges(actor: Actor, runId: string, taskId?: string): Promise<ChangesView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const run = await inOrganisation(orgId, (tx) =>
    tx.run.findUniqueOrThrow({ where: { id: runId }, select: { projectId: true, baseCommit: true, headCommit: true } }),
  );
  const repository = repositoryOf(orgId, run.projectId);

  const to = taskId ? await commitOfTask(orgId, runId, taskId) : run.headCommit;
  const from = taskId ? await parentOf(repository, to) : run.baseCommit;
  return { from, to, files: await changedFiles(repository, from, to) };
}

async function commitOfTask(orgId: string, runId: string, id: string): Promise<string> {
  const task = await inOrganisation(orgId, (tx) =>
    tx.task.findFirst({ where: { runId, id, status: { not: "dropped" } }, select: { commit: true } }),
  );
  if (!task) throw new AppError("not_found", "This run has no such task.");
  if (!task.commit) throw new AppError("conflict", `${id} has not merged, so it has no changes to show.`);
  return task.commit;
}

async function parentOf(repository: Repository, commit: string): Promise<string> {
  const [, parent] = await recentCommits(repository, commit, 2);
  if (!parent) throw new Error(`A task landed as ${commit}, which has no parent.`);
  return parent.commit;
}
