import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Merge } from "@/lib/core/workflows/pipeline/state";
import { applyDiff } from "@/lib/git/apply-diff";
import { commitTree } from "@/lib/git/commits";
import { changedPaths } from "@/lib/git/diffs";
import { pinObject } from "@/lib/git/pins";
import { overlaysFor, withOverlays } from "../checks/overlays";
import { finished, type PhaseRunner } from "../work";
import { messageOf } from "../write-task";

/** Only writes objects: the attempt's commit moves when the core takes the result, and the run's branch never. */
export const applyDiffs: PhaseRunner<"apply"> = async (work) => {
  const { state, phase, repository, lease } = work;
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  const message = messageOf(work);
  const overlays = await overlaysFor(work, task);
  const before = await withOverlays(work, phase.spec.onto, overlays, { parent: attempt.baseCommit, message });

  let { tree } = before;
  const diffs: Merge["diffs"] = [];
  for (const { name, ...diff } of phase.spec.diffs) {
    const applied = await applyDiff(repository, tree, diff);
    diffs.push({ name, conflicts: applied.conflicts });
    tree = applied.tree;
  }

  const commit = await commitTree(repository, { tree, parents: [attempt.baseCommit], message });
  const changed = await changedPaths(repository, attempt.baseCommit, commit);
  const files = changed.filter((path) => !overlays.some((overlay) => overlay.path === path));
  for (const id of [before.commit, commit]) await pinObject(repository, lease.runId, id);
  return finished({ before: before.commit, result: { commit, tree, files }, diffs });
};
