import { branchHead, moveBranch } from "@/lib/git/branches";
import { commitTree, isAncestor, mergeCommits } from "@/lib/git/commits";
import { pinObject } from "@/lib/git/pins";
import { checkWithParts } from "../parts/check-with-parts";
import { finished, type PhaseRunner, type Work } from "../work";

function targetBranch({ state: { run } }: Work): string {
  if (!run.delivery) throw new Error(`The run ${run.id} is not being merged.`);
  return run.delivery.branch;
}

/** Works out what the default branch should become, and checks it if that is a tree that nobody has checked. */
export const reverify: PhaseRunner<"reverify"> = async (work) => {
  const { repository, lease, state } = work;
  const { commit: runHead, criteria } = work.phase.spec;
  const theirs = await branchHead(repository, targetBranch(work));
  const unchecked = (commit: string, conflicts: string[] = []) =>
    finished({ branchHead: theirs, commit, conflicts, checks: [] });

  if (theirs === null || (await isAncestor(repository, theirs, runHead))) return unchecked(runHead);
  if (await isAncestor(repository, runHead, theirs)) return unchecked(theirs);
  const { tree, conflicts } = await mergeCommits(repository, theirs, runHead);
  if (conflicts.length > 0) return unchecked(runHead, conflicts);

  const commit = await commitTree(repository, {
    tree,
    parents: [theirs, runHead],
    message: `Merge "${state.run.title}"\n\nProofline-Run: ${lease.runId}`,
  });
  await pinObject(repository, lease.runId, commit);
  const checks = await checkWithParts(work, commit, theirs, criteria);
  return finished({ branchHead: theirs, commit, conflicts, checks });
};

export const deliver: PhaseRunner<"deliver"> = async (work) => {
  const { commit, expectedHead } = work.phase.spec;
  return finished({ moved: await moveBranch(work.repository, targetBranch(work), commit, expectedHead) });
};
