import { adoptDefaultBranch, HEADS, isEngineRef } from "./branches";
import { FETCH, plainHttpsUrl, REMOTE_LIMITS, type RemoteGit, type Upstream, withRemotes } from "./remote";
import { createRepository } from "./repository";
import { git, PRIVATE_REFS, type Repository } from "./run-git";

/** The upstream's head as it was last taken in. */
export const FOLLOWED = `${PRIVATE_REFS}/followed`;

/** Creates the repository if need be, and copies the upstream's branches and tags into it. */
export async function importRepository(
  repository: Repository,
  upstream: Upstream,
  limits = REMOTE_LIMITS,
): Promise<void> {
  const url = plainHttpsUrl(upstream.url);
  await createRepository(repository);
  await withRemotes(repository, upstream, (remoteGit) => copyRefs(repository, url, remoteGit), limits);
}

/** The default branch of the repository at `url`. Both parts are missing while it is empty. */
export async function remoteHead(remoteGit: RemoteGit, url: string): Promise<{ ref?: string; commit?: string }> {
  const listing = await remoteGit(["ls-remote", "--symref", url, "HEAD"]);
  return {
    ref: /^ref: (refs\/heads\/[^\t]+)\tHEAD$/m.exec(listing)?.[1],
    commit: /^([0-9a-f]{40})\tHEAD$/m.exec(listing)?.[1],
  };
}

async function copyRefs(repository: Repository, url: string, remoteGit: RemoteGit): Promise<void> {
  const { ref, commit } = await remoteHead(remoteGit, url);
  const refspecs = ["refs/heads", "refs/tags"].flatMap((kind) => [
    `+${kind}/*:${kind}/*`,
    `^${kind}/proofline`,
    `^${kind}/proofline/*`,
  ]);
  await remoteGit([...FETCH, url, ...refspecs, ...(commit ? [`+HEAD:${FOLLOWED}`] : [])]);
  if (ref && !isEngineRef(ref)) await git(repository, ["symbolic-ref", "HEAD", ref]);
  await adoptDefaultBranch(repository, [`${HEADS}main`, `${HEADS}master`]);
}
