import { branchHead, moveBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";

/**
 * Moves the visible branch to the head that Postgres has. It moves only from a commit that was seen before that head
 * was read, so a process that was frozen in between can never move it back. A lost race is left to the sweeper.
 */
export async function publishBranch(orgId: string, runId: string): Promise<void> {
  const read = () =>
    inOrganisation(orgId, (tx) =>
      tx.run.findUniqueOrThrow({
        where: { id: runId },
        select: { projectId: true, branch: true, branchCommit: true, headCommit: true },
      }),
    );
  const { projectId, branch, branchCommit, headCommit } = await read();
  const repository = repositoryOf(orgId, projectId);

  async function publish(head: string, seen: string | null): Promise<boolean> {
    if (!(await moveBranch(repository, branch, head, seen))) return false;
    await inOrganisation(orgId, (tx) =>
      tx.run.updateMany({ where: { id: runId, headCommit: head }, data: { branchCommit: head } }),
    );
    return true;
  }

  if (await publish(headCommit, branchCommit)) return;
  // An earlier move was made and never recorded.
  const found = await branchHead(repository, branch);
  await publish((await read()).headCommit, found);
}
