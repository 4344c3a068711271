import { setRunBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { lockRun } from "./store/load-state";

/** Moves the visible branch to the head that Postgres has. Under the run's lock, so that it can never move back. */
export function publishBranch(orgId: string, runId: string): Promise<void> {
  return inOrganisation(orgId, async (tx) => {
    await lockRun(tx, runId);
    const { projectId, branch, headCommit } = await tx.run.findUniqueOrThrow({
      where: { id: runId },
      select: { projectId: true, branch: true, headCommit: true },
    });
    await setRunBranch(repositoryOf(orgId, projectId), branch, headCommit);
    await tx.run.update({ where: { id: runId }, data: { branchCommit: headCommit }, select: { id: true } });
  });
}
