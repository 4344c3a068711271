import { listFiles, readFile } from "./files";
import type { Repository } from "./repository";

/** A commit as the detectors read it. */
export async function filesOfCommit(
  repository: Repository,
  commit: string,
): Promise<{ paths: string[]; read: (path: string) => Promise<string | null> }> {
  return { paths: await listFiles(repository, commit), read: (path) => readFile(repository, commit, path) };
}
