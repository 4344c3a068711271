import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { git, objectId, type Repository } from "./run-git";

export const HEADS = "refs/heads/";

/** Git cannot hold both `proofline` and `proofline/x`, and a tag of a branch's name would be mistaken for it. */
export function isEngineRef(ref: string): boolean {
  return /^refs\/(heads|tags)\/proofline(\/|$)/i.test(ref);
}

export async function branchHead(repository: Repository, name: string): Promise<string | null> {
  // The pattern also matches the branches under `name/`.
  const listing = await git(repository, ["for-each-ref", "--format=%(objectname) %(refname)", HEADS + name]);
  const line = listing.split("\n").find((candidate) => candidate.slice(41) === HEADS + name);
  return line?.slice(0, 40) ?? null;
}

/** `head` is null while the project is empty. */
export async function defaultBranch(repository: Repository): Promise<{ name: string; head: string | null }> {
  const read = (file: string) => readFile(join(repository.path, file), "utf8");
  const name = (await read("HEAD")).slice(`ref: ${HEADS}`.length, -1);
  // A ref's own file outranks the packed ones, and reading it spares starting git.
  const loose = await read(HEADS + name).catch(() => "");
  return { name, head: /^([0-9a-f]{40})\n$/.exec(loose)?.[1] ?? (await branchHead(repository, name)) };
}

/** Gives a project that has no default branch yet the first of `preferred` that exists, or else any of people's own. */
export async function adoptDefaultBranch(repository: Repository, preferred: string[]): Promise<void> {
  const listing = await git(repository, ["for-each-ref", "--format=%(HEAD)%(refname)", HEADS]);
  const lines = listing.split("\n").filter(Boolean);
  if (lines.some((line) => line.startsWith("*"))) return;
  const refs = lines.map((line) => line.slice(1)).filter((ref) => !isEngineRef(ref));
  const chosen = preferred.find((ref) => refs.includes(ref)) ?? refs[0];
  if (chosen) await git(repository, ["symbolic-ref", "HEAD", chosen]);
}

/**
 * Moves the branch only from `expected` (null: only if it does not exist). True when the branch is then at `to`, so a
 * move that is repeated after a crash still counts.
 */
export async function moveBranch(
  repository: Repository,
  name: string,
  to: string,
  expected: string | null,
): Promise<boolean> {
  try {
    await git(repository, ["update-ref", HEADS + name, objectId(to), expected === null ? "" : objectId(expected)]);
    return true;
  } catch (error) {
    const head = await branchHead(repository, name);
    if (head === expected) throw error;
    return head === to;
  }
}

/** `name` is the whole name, such as `proofline/add-search`. */
export async function setRunBranch(repository: Repository, name: string, commit: string): Promise<void> {
  if (!isEngineRef(HEADS + name)) throw new Error(`${name} is not a run's branch.`);
  await git(repository, ["update-ref", HEADS + name, objectId(commit)]);
}
