import { defaultBranch } from "./branches";
import { git, objectId, PRIVATE_REFS, type Repository } from "./run-git";

const EMPTY_ROOT_DATE = "2000-01-01T00:00:00Z";

/** Keeps a commit or a blob from being pruned. Clients never see the ref. */
export async function pinObject(repository: Repository, runId: string, id: string): Promise<void> {
  await git(repository, ["update-ref", `${PRIVATE_REFS}/runs/${runId}/${objectId(id)}`, id]);
}

/**
 * The default branch's head. An empty project gives every run the same empty commit, so that their branches share a
 * root, and stays empty until something is merged or pushed.
 */
export async function baseForRun(repository: Repository): Promise<string> {
  const base = (await defaultBranch(repository)).head ?? (await emptyRoot(repository));
  // A forced push must not take a run's base away.
  await git(repository, ["update-ref", `${PRIVATE_REFS}/bases/${base}`, base]);
  return base;
}

async function emptyRoot(repository: Repository): Promise<string> {
  const tree = await git(repository, ["mktree"]);
  return git(repository, ["commit-tree", tree, "-m", "Start the project"], {
    env: { GIT_AUTHOR_DATE: EMPTY_ROOT_DATE, GIT_COMMITTER_DATE: EMPTY_ROOT_DATE },
  });
}
