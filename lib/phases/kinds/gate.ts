import { attemptOf, taskOf } from "@/lib/core/lookup";
import { oneLine, shorten } from "@/lib/core/text";
import { commitTree, isAncestor, mergeCommits } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { pinObject } from "@/lib/git/pins";
import { checkLanding } from "../checks/check-landing";
import { unresolvedFiles } from "../checks/conflict-markers";
import { withOwnRegistries } from "../checks/lockfiles";
import { overlaysFor } from "../checks/overlays";
import { secretsAdded } from "../checks/secrets";
import { unobtainablePin } from "../environment/candidate-pins";
import { finished, type PhaseRunner } from "../work";

/** Makes the very commit that would land, and checks that. */
export const checkCandidate: PhaseRunner<"checks"> = async (work) => {
  const { state, phase, repository, lease } = work;
  const { candidate, head } = phase.spec;
  const task = taskOf(state, attemptOf(state, phase));

  const [merged, overlays] = await Promise.all([mergeCommits(repository, head, candidate), overlaysFor(work, task)]);
  const overlaid = overlays.length > 0 ? await editFiles(repository, merged.tree, overlays) : merged.tree;
  const tree = await withOwnRegistries(work, head, overlaid);
  const collisions = merged.conflicts.filter((path) => !overlays.some((overlay) => overlay.path === path));
  const message = `${oneLine(task.title, 200)}\n\n${shorten(task.narrowedTo ?? task.description, 2000)}\n\nProofline-Run: ${lease.runId}\nProofline-Task: ${task.id}`;
  const commit = await commitTree(repository, {
    tree,
    parents: [head],
    message,
    authors: attemptOf(state, phase).handIn?.authors,
  });
  const [unresolved] = await Promise.all([
    unresolvedFiles(repository, head, commit),
    pinObject(repository, lease.runId, commit),
  ]);

  const conflicts = [...new Set([...collisions, ...unresolved])];
  const secrets = conflicts.length > 0 ? [] : await secretsAdded(work, head, commit);
  const mayBeChecked = conflicts.length === 0 && secrets.length === 0;
  const badPin = mayBeChecked && (await unobtainablePin(work, head, commit));
  const checked =
    mayBeChecked && !badPin ? await checkLanding(work, commit) : { checks: badPin ? [badPin] : [], weakened: [] };
  return finished({ commit, conflicts, secrets, ...checked });
};

/** The merge itself is the transaction that records this outcome: it moves the run's head, exactly once. */
export const merge: PhaseRunner<"merge"> = async ({ phase, repository }) => {
  const { commit, expectedHead } = phase.spec;
  if (!(await isAncestor(repository, expectedHead, commit)))
    throw new Error(`${commit} does not follow ${expectedHead}.`);
  return finished({ commit });
};
