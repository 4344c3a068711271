import { counted, listed } from "@/lib/core/text";
import { defaultBranch } from "./branches";
import { lfsPointersIn } from "./lfs";
import type { Upstream } from "./remote";
import type { Repository } from "./run-git";
import { fetchSubmodules } from "./submodules";

const MAX_NAMED_FILES = 3;

/** Fetches what the default branch only points to. Answers with a sentence for each thing that sessions will lack. */
export async function completeImport(repository: Repository, upstream: Upstream | null): Promise<string[]> {
  const { head } = await defaultBranch(repository);
  if (head === null) return [];
  const notes = await fetchSubmodules(repository, upstream, head);

  const pointers = await lfsPointersIn(repository, head);
  if (pointers.length === 0) return notes;
  const more = pointers.length - MAX_NAMED_FILES;
  const named = listed([...pointers.slice(0, MAX_NAMED_FILES), ...(more > 0 ? [counted(more, "more file")] : [])]);
  return [
    ...notes,
    `Git LFS is not supported. Agents and checks see only a pointer in place of ${named}, and leave it as it is.`,
  ];
}
