import { attemptOf, taskOf } from "@/lib/core/lookup";
import { oneLine, shorten } from "@/lib/core/text";
import { commitTree, isAncestor, mergeCommits } from "@/lib/git/commits";
import { pinObject } from "@/lib/git/pins";
import { checkCommit, projectChecksAt } from "../project-checks";
import { finished, type PhaseRunner } from "../work";

/** Makes the very commit that would land, and checks that. */
export const checkCandidate: PhaseRunner<"checks"> = async (work) => {
  const { state, phase, repository, lease } = work;
  const { candidate, head, criteria } = phase.spec;
  const task = taskOf(state, attemptOf(state, phase));

  const { tree, conflicts } = await mergeCommits(repository, head, candidate);
  const message = `${oneLine(task.title, 200)}\n\n${shorten(task.narrowedTo ?? task.description, 2000)}\n\nProofline-Run: ${lease.runId}\nProofline-Task: ${task.id}`;
  const commit = await commitTree(repository, { tree, parents: [head], message });
  await pinObject(repository, lease.runId, commit);
  if (conflicts.length > 0) return finished({ commit, conflicts, secrets: [], checks: [], weakened: [] });

  return finished({
    commit,
    conflicts,
    secrets: [],
    weakened: [],
    checks: await checkCommit(work, commit, await projectChecksAt(work, commit, head), criteria),
  });
};

/** The merge itself is the transaction that records this outcome: it moves the run's head, exactly once. */
export const merge: PhaseRunner<"merge"> = async ({ phase, repository }) => {
  const { commit, expectedHead } = phase.spec;
  if (!(await isAncestor(repository, expectedHead, commit)))
    throw new Error(`${commit} does not follow ${expectedHead}.`);
  return finished({ commit });
};
