import { git, objectId, records, type Repository } from "./run-git";

const POINTER_LINES = ["^version https://git-lfs\\.github\\.com/spec/v1$", "^oid sha256:[0-9a-f]{64}$"];

/** The files of `commit` that only point to content in Git LFS. */
export async function lfsPointersIn(repository: Repository, commit: string): Promise<string[]> {
  async function filesWith(patterns: string[], ...paths: string[]): Promise<string[]> {
    const expressions = patterns.flatMap((pattern) => ["-e", pattern]);
    const args = ["grep", "-z", "-l", "-I", "-E", "--all-match", ...expressions, objectId(commit), "--", ...paths];
    const found = await git(repository, args, { mayDecline: true, env: { GIT_LITERAL_PATHSPECS: "0" } });
    return records(found).map((name) => name.slice(`${commit}:`.length));
  }

  // Reading every file is worth it only where LFS is set up at all.
  const attributes = await filesWith(["filter=lfs"], ":(glob)**/.gitattributes");
  return attributes.length > 0 ? filesWith(POINTER_LINES) : [];
}
