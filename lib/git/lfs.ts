import { posix } from "node:path";
import { readFile } from "./files";
import { askGit } from "./memory";
import { objectId, records, type Repository } from "./run-git";
import { entriesOf } from "./trees";

const POINTER_LINES = ["^version https://git-lfs\\.github\\.com/spec/v1$", "^oid sha256:[0-9a-f]{64}$"];

/** The files of `commit` that only point to content in Git LFS. */
export async function lfsPointersIn(repository: Repository, commit: string): Promise<string[]> {
  // Reading every file is worth it only where LFS is set up at all.
  if (!(await usesLfs(repository, commit))) return [];
  const expressions = POINTER_LINES.flatMap((line) => ["-e", line]);
  const args = ["grep", "-z", "-l", "-I", "-E", "--all-match", ...expressions, objectId(commit), "--"];
  const { stdout } = await askGit(repository, args, { mayDecline: true });
  return records(stdout.toString()).map((name) => name.slice(`${commit}:`.length));
}

async function usesLfs(repository: Repository, commit: string): Promise<boolean> {
  for (const path of (await entriesOf(repository, commit)).keys()) {
    if (posix.basename(path) !== ".gitattributes") continue;
    if ((await readFile(repository, commit, path))?.includes("filter=lfs")) return true;
  }
  return false;
}
