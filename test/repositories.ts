import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { commitTree } from "@/lib/git/commits";
import { writeBlob } from "@/lib/git/objects";
import { createRepository, repositoryOf } from "@/lib/git/repository";
import { git, records, runGit } from "@/lib/git/run-git";

export async function aRepository() {
  const repository = repositoryOf("org_test", randomUUID());
  await createRepository(repository);
  return repository;
}

/** Each change is a file's content, `{ mode, content }`, `{ mode, id }`, or null to delete it. */
export async function commitFiles(repository, changes, parent = null, message = "Change files") {
  const env = { GIT_INDEX_FILE: `${repository.path}/${randomUUID()}` };
  if (parent) await git(repository, ["read-tree", parent], { env });
  let input = "";
  for (const [path, change] of Object.entries(changes)) {
    const { mode = "100644", content = change, id } = change ?? { mode: "0", id: "0".repeat(40) };
    input += `${mode} ${id ?? (await writeBlob(repository, Buffer.from(content)))}\t${path}\0`;
  }
  await git(repository, ["update-index", "-z", "--index-info"], { env, input });
  const tree = await git(repository, ["write-tree"], { env });
  rmSync(env.GIT_INDEX_FILE, { force: true });
  return commitTree(repository, { tree, parents: parent ? [parent] : [], message });
}

export async function bytesAt(repository, commit, path) {
  return (await runGit(repository, ["cat-file", "blob", `${commit}:${path}`])).stdout;
}

export async function modesIn(repository, commit) {
  const listing = await git(repository, ["ls-tree", "-r", "-z", commit]);
  return Object.fromEntries(records(listing).map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry.slice(0, 6)]));
}

export async function refsOf(repository) {
  return (await git(repository, ["for-each-ref", "--format=%(refname)"])).split("\n").filter(Boolean);
}
