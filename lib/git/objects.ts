import type { Readable } from "node:stream";
import { AppError } from "@/lib/contracts/errors";
import { git, GitError, objectId, streamGit, type Repository } from "./run-git";

/** A pack of these commits with their history, and of nothing else in the repository. What `had` reaches is left out. */
export function exportPack(repository: Repository, commits: string[], had?: string): Readable {
  const wanted = [...commits.map(objectId), ...(had ? [`^${objectId(had)}`] : []), ""].join("\n");
  return streamGit(repository, ["pack-objects", "--quiet", "--revs", "--stdout", "--delta-base-offset"], wanted);
}

/** Writes the index of an exported pack beside it. */
export async function indexPack(repository: Repository, file: string): Promise<void> {
  await git(repository, ["index-pack", file]);
}

/** Takes in an untrusted pack: a malformed object, or one that points to a missing object, is refused. */
export async function importPack(repository: Repository, pack: Buffer): Promise<void> {
  try {
    await git(repository, ["unpack-objects", "-q", "--strict"], { input: pack });
  } catch (error) {
    if (!(error instanceof GitError && error.detail.includes("fsck error"))) throw error;
    throw new AppError("invalid", `Git refuses these files: ${error.detail}`);
  }
}

export async function writeBlob(repository: Repository, content: Buffer): Promise<string> {
  return git(repository, ["hash-object", "-w", "--stdin"], { input: content });
}

export function readBlob(repository: Repository, blob: string): Readable {
  return streamGit(repository, ["cat-file", "blob", objectId(blob)]);
}
