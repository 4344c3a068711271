import { changedPaths } from "@/lib/git/diffs";
import { editFiles } from "@/lib/git/edit-files";
import { lfsPointersIn } from "@/lib/git/lfs";
import type { Repository } from "@/lib/git/repository";
import { gitlinksIn } from "@/lib/git/submodules";

/** Puts back what a session may not change: submodules and LFS pointers, whose content is elsewhere, and `withheld`. */
export async function restoreUntouchable(
  repository: Repository,
  start: string,
  tree: string,
  withheld: string[],
): Promise<{ tree: string; restored: string[] }> {
  const [changed, gitlinks, pointers] = await Promise.all([
    changedPaths(repository, start, tree),
    gitlinksIn(repository, start),
    lfsPointersIn(repository, start),
  ]);
  const submodules = gitlinks.flatMap(({ path }) => [path, ".gitmodules"]);
  const untouchable = new Set([...submodules, ...pointers, ...withheld]);
  const restored = changed.filter((path) => untouchable.has(path));
  const edits = restored.map((path) => ({ path, from: { commit: start, path } }));
  return { tree: edits.length > 0 ? await editFiles(repository, tree, edits) : tree, restored };
}
