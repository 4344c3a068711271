import type { Readable } from "node:stream";
import { commitTree, mergeCommits, treeOf } from "./commits";
import { objectId, type Repository, streamGit } from "./run-git";

/** The change from one commit to another. */
interface CommitRange {
  from: string;
  to: string;
}

/**
 * Applies a change to `tree` by a three-way merge whose base is `from`, however the commits are related. It applies
 * wholly or not at all: with conflicts, the tree that comes back is the one that went in.
 */
export async function applyDiff(
  repository: Repository,
  tree: string,
  { from, to }: CommitRange,
): Promise<{ tree: string; conflicts: string[] }> {
  // Before git 2.40, merge-tree cannot be told its base, so both sides are made children of it.
  const onFrom = (side: string) => commitTree(repository, { tree: side, parents: [from], message: "One side" });
  const [ours, theirs] = await Promise.all([onFrom(tree), treeOf(repository, to).then(onFrom)]);
  const merged = await mergeCommits(repository, ours, theirs);
  if (merged.conflicts.length === 0) return merged;
  // Where a file meets a folder of its name, git moves the file aside to `name~commit`.
  const conflicts = merged.conflicts.map((path) => path.replace(`~${ours}`, "").replace(`~${theirs}`, ""));
  return { tree, conflicts: [...new Set(conflicts)] };
}

/** The whole change, binary files included, as `git apply` takes it. */
export function patchOf(repository: Repository, { from, to }: CommitRange): Readable {
  const flags = ["-r", "--patch", "--binary", "--find-renames"];
  return streamGit(repository, ["diff-tree", ...flags, objectId(from), objectId(to), "--"]);
}
