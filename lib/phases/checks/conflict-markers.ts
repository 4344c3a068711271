import { writtenFiles } from "@/lib/git/additions";
import type { Repository } from "@/lib/git/repository";

/** Our own merges label each side with its commit, which tells them from a marker that a file merely talks about. */
const OUR_MARKER = /^(?:<{7}|>{7}) [0-9a-f]{40}\b/m;

export async function unresolvedFiles(repository: Repository, from: string, to: string): Promise<string[]> {
  const unresolved: string[] = [];
  for (const file of await writtenFiles(repository, from, to)) {
    if (OUR_MARKER.test((await file.read()).toString("latin1"))) unresolved.push(file.path);
  }
  return unresolved;
}
