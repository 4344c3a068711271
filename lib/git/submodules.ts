import { posix } from "node:path";
import { isAppError } from "@/lib/contracts/errors";
import { counted } from "@/lib/core/text";
import { FETCH, type RemoteGit, type Upstream, withRemotes } from "./remote";
import { git, objectId, PRIVATE_REFS, records, type Repository } from "./run-git";
import { entriesOf } from "./trees";

/** A submodule's objects lie in the project's own repository, pinned by the commit that a gitlink names. */
const PINS = `${PRIVATE_REFS}/submodules/`;
const MAX_SUBMODULES = 100;
const GITLINK = "160000";

interface Submodule {
  path: string;
  commit: string;
}

export async function gitlinksIn(repository: Repository, commit: string): Promise<Submodule[]> {
  const entries = [...(await entriesOf(repository, commit))];
  return entries.filter(([, { mode }]) => mode === GITLINK).map(([path, { id }]) => ({ path, commit: id }));
}

/** Those of `commit` that have been fetched, each followed in due course by its own. Paths start at the root. */
export async function fetchedSubmodules(repository: Repository, commit: string): Promise<Submodule[]> {
  if ((await gitlinksIn(repository, commit)).length === 0) return [];
  const fetched = await fetchedCommits(repository);
  const found = [{ path: "", commit }];
  // An array's loop also visits what is added during it.
  for (const parent of found) {
    for (const link of await gitlinksIn(repository, parent.commit)) {
      if (fetched.has(link.commit) && found.length <= MAX_SUBMODULES)
        found.push({ path: posix.join(parent.path, link.path), commit: link.commit });
    }
  }
  return found.slice(1);
}

/** Relative addresses start from the upstream's. Answers with a sentence for each submodule that stays empty. */
export async function fetchSubmodules(
  repository: Repository,
  upstream: Upstream | null,
  commit: string,
): Promise<string[]> {
  if ((await gitlinksIn(repository, commit)).length === 0) return [];
  const root = { commit, url: upstream?.url ?? null };
  return withRemotes(repository, upstream, (remoteGit) => fetchBelow(repository, remoteGit, root));
}

async function fetchBelow(
  repository: Repository,
  remoteGit: RemoteGit,
  root: { commit: string; url: string | null },
): Promise<string[]> {
  const fetched = await fetchedCommits(repository);
  const parents = [{ ...root, path: "" }];
  const notes: string[] = [];
  let seen = 0;
  for (const parent of parents) {
    const links = await gitlinksIn(repository, parent.commit);
    const addresses = links.length > 0 ? await addressesIn(repository, parent.commit) : new Map<string, string>();
    for (const { path: ownPath, commit } of links) {
      if (++seen > MAX_SUBMODULES)
        return [...notes, `Only the first ${counted(MAX_SUBMODULES, "submodule")} are fetched.`];
      const path = posix.join(parent.path, ownPath);
      const url = httpsUrlOf(addresses.get(ownPath) ?? "", parent.url);
      const problem = fetched.has(commit) ? null : await fetchPinned(remoteGit, url, commit);
      if (problem) notes.push(`The submodule ${path} could not be fetched, so its folder is empty. ${problem}`);
      else parents.push({ path, commit, url });
    }
  }
  return notes;
}

async function fetchPinned(remoteGit: RemoteGit, url: string | null, commit: string): Promise<string | null> {
  if (!url) return ".gitmodules gives no address for it that can be reached over https.";
  try {
    await remoteGit([...FETCH, url, `+${objectId(commit)}:${PINS}${commit}`]);
    return null;
  } catch (error) {
    if (isAppError(error)) return error.message;
    throw error;
  }
}

async function fetchedCommits(repository: Repository): Promise<Set<string>> {
  const listing = await git(repository, ["for-each-ref", "--format=%(objectname)", PINS]);
  return new Set(listing.split("\n").filter(Boolean));
}

/** By path. A .gitmodules that is missing or cannot be read gives none. */
async function addressesIn(repository: Repository, commit: string): Promise<Map<string, string>> {
  const args = ["config", "-z", "--no-includes", "--blob", `${objectId(commit)}:.gitmodules`, "--list"];
  const entries = records(await git(repository, args).catch(() => ""));
  const values = new Map(entries.map((entry) => entry.split("\n", 2) as [string, string]));
  const paths = [...values].filter(([key]) => /^submodule\..*\.path$/.test(key));
  return new Map(paths.map(([key, path]) => [path, values.get(key.replace(/path$/, "url")) ?? ""]));
}

/** Hosts serve over https what they serve over ssh, under the same path. */
export function httpsUrlOf(address: string, parent: string | null): string | null {
  const isRelative = /^\.\.?\//.test(address);
  const absolute = address
    .replace(/^(?:ssh|git):\/\/(?:[^@/]+@)?([^:/]+)(?::\d+)?\//, "https://$1/")
    .replace(/^[\w.-]+@([^:/]+):\/?/, "https://$1/");
  const base = isRelative && parent ? `${parent.replace(/\/$/, "")}/` : undefined;
  const url = URL.canParse(absolute, base) ? new URL(absolute, base) : null;
  return url?.protocol === "https:" ? url.origin + url.pathname : null;
}
