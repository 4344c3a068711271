import { commitTree, isAncestor, mergeCommits } from "@/lib/git/commits";
import { pinObject } from "@/lib/git/pins";
import { finished, type PhaseRunner, type Work } from "../work";
import { checkWithParts } from "./check-with-parts";

/** Merges a part's head with the parent's, and runs every check on the result. */
export const join: PhaseRunner<"join"> = async (work) => {
  const { head, criteria } = work.phase.spec;
  const { commit, conflicts } = await merged(work);
  const checks = conflicts.length > 0 ? [] : await checkWithParts(work, commit, head, criteria);
  return finished({ commit, conflicts, checks });
};

async function merged({ repository, lease, phase }: Work<"join">): Promise<{ commit: string; conflicts: string[] }> {
  const { part, head, commit: theirs } = phase.spec;
  if (await isAncestor(repository, theirs, head)) return { commit: head, conflicts: [] };
  if (await isAncestor(repository, head, theirs)) return { commit: theirs, conflicts: [] };
  const { tree, conflicts } = await mergeCommits(repository, head, theirs);
  if (conflicts.length > 0) return { commit: head, conflicts };

  const message = `Join part ${part}\n\nProofline-Run: ${lease.runId}`;
  const commit = await commitTree(repository, { tree, parents: [head, theirs], message });
  await pinObject(repository, lease.runId, commit);
  return { commit, conflicts };
}
