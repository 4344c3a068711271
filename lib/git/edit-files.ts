import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeBlob } from "./objects";
import { git, objectId, records, type Repository } from "./run-git";

const REMOVAL = `0 ${"0".repeat(40)}`;

/** New text for a path, another commit's file with its mode, or with `content: null` nothing at all. */
export type FileEdit =
  { path: string; content: string | null } | { path: string; from: { commit: string; path: string } };

/** The tree of `treeish` after `edits`, in their order. Whatever stands in a file's way is replaced. */
export async function editFiles(repository: Repository, treeish: string, edits: FileEdit[]): Promise<string> {
  let input = "";
  for (const edit of edits) input += `${await entryFor(repository, edit)}\t${edit.path}\0`;

  const scratch = await mkdtemp(join(tmpdir(), "proofline-index-"));
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  try {
    await git(repository, ["read-tree", objectId(treeish)], { env });
    await git(repository, ["update-index", "-z", "--index-info"], { env, input });
    return await git(repository, ["write-tree"], { env });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function entryFor(repository: Repository, edit: FileEdit): Promise<string> {
  if ("content" in edit)
    return edit.content === null ? REMOVAL : `100644 ${await writeBlob(repository, Buffer.from(edit.content))}`;
  const { commit, path } = edit.from;
  const [entry] = records(await git(repository, ["ls-tree", "-z", objectId(commit), "--", path]));
  return entry ? entry.slice(0, entry.indexOf("\t")) : REMOVAL;
}
