import { attemptOf, taskOf } from "@/lib/core/lookup";
import { commitTree, mergeCommits, treeOf } from "@/lib/git/commits";
import type { Repository } from "@/lib/git/repository";
import { overlaysFor, withOverlays } from "../checks/overlays";
import type { Work } from "../work";

interface Merge {
  commit: string;
  tree: string;
  /** These hold git's markers. */
  conflicts: string[];
}

/** Git's own merge of the agents' commits, in their order. */
export async function mergeAll(repository: Repository, [first, ...others]: string[]): Promise<Merge> {
  if (!first) throw new Error("There is no commit to merge.");
  let merge: Merge = { commit: first, tree: await treeOf(repository, first), conflicts: [] };
  for (const next of others) {
    const { tree, conflicts } = await mergeCommits(repository, merge.commit, next);
    const parents = [...new Set([merge.commit, next])];
    const commit = await commitTree(repository, { tree, parents, message: "The agents' work together" });
    merge = { commit, tree, conflicts: [...new Set([...merge.conflicts, ...conflicts])] };
  }
  return merge;
}

/** `start` with the criteria's overlays, which are in every agent's files and are no agent's work. */
export async function untouchedFiles(work: Work, start: string): Promise<string> {
  const overlays = await overlaysFor(work, taskOf(work.state, attemptOf(work.state, work.phase)));
  return (await withOverlays(work, start, overlays, { parent: start, message: "Before any work" })).commit;
}
