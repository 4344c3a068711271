import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultBranch, HEADS } from "./branches";
import { git, objectId, PRIVATE_REFS, type Repository } from "./run-git";

const EMPTY_ROOT_DATE = "2000-01-01T00:00:00Z";
const PINS = `${PRIVATE_REFS}/runs/`;

/** Longer than any session lasts: what it starts from and what it has just written may have no pin yet. */
export const PRUNE_AFTER_HOURS = 24;

interface Pin {
  runId: string;
  id: string;
}

/** Keeps a commit or a blob from being pruned. Clients never see the ref. */
export async function pinObject(repository: Repository, runId: string, id: string): Promise<void> {
  await git(repository, ["update-ref", refOf({ runId, id }), id]);
}

/** One run's, or all. */
export async function listPins(repository: Repository, ofRun = ""): Promise<Pin[]> {
  const listing = await git(repository, ["for-each-ref", "--format=%(refname)", PINS + ofRun]);
  return listing.split("\n").flatMap((ref) => {
    const [runId, id] = ref.slice(PINS.length).split("/");
    return runId && id ? [{ runId, id }] : [];
  });
}

export function releasePins(repository: Repository, pins: Pin[]): Promise<void> {
  return deleteRefs(repository, pins.map(refOf));
}

/** Their commits stay pinned until the next collection. */
export function removeRunBranches(repository: Repository, names: string[]): Promise<void> {
  return deleteRefs(
    repository,
    names.map((name) => HEADS + name),
  );
}

async function deleteRefs(repository: Repository, refs: string[]): Promise<void> {
  await git(repository, ["update-ref", "--stdin"], { input: refs.map((ref) => `delete ${ref}\n`).join("") });
}

export async function collectGarbage(repository: Repository, signal: AbortSignal): Promise<void> {
  const settings = { "pack.threads": "1", "pack.windowMemory": "256m" };
  await git(repository, ["gc", "--quiet", `--prune=${PRUNE_AFTER_HOURS}.hours.ago`], { settings, signal });
}

function refOf({ runId, id }: Pin): string {
  return `${PINS}${runId}/${objectId(id)}`;
}

/**
 * `chosen`, or else the default branch's head. An empty project gives every run the same empty commit, so that their branches share a
 * root, and stays empty until something is merged or pushed.
 */
export async function baseForRun(repository: Repository, chosen?: string): Promise<string> {
  const base = chosen ?? (await defaultBranch(repository)).head ?? (await emptyRoot(repository));
  // A forced push must not take a run's base away.
  const ref = `${PRIVATE_REFS}/bases/${objectId(base)}`;
  // Such a ref never moves and is never removed, so seeing its file spares starting git.
  if (!existsSync(join(repository.path, ref))) await git(repository, ["update-ref", ref, base]);
  return base;
}

async function emptyRoot(repository: Repository): Promise<string> {
  const tree = await git(repository, ["mktree"]);
  return git(repository, ["commit-tree", tree, "-m", "Start the project"], {
    env: { GIT_AUTHOR_DATE: EMPTY_ROOT_DATE, GIT_COMMITTER_DATE: EMPTY_ROOT_DATE },
  });
}
