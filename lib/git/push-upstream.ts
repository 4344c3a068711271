import { AppError } from "@/lib/contracts/errors";
import { HEADS, isEngineRef } from "./branches";
import { remoteHead } from "./import-repository";
import type { RemoteGit } from "./remote";
import { objectId } from "./run-git";

/** The branch that a pull request goes into: `wanted` if the upstream has it, or else the upstream's default. */
export async function upstreamBase(remoteGit: RemoteGit, url: string, wanted: string | null): Promise<string> {
  const listing = wanted ? await remoteGit(["ls-remote", url, HEADS + wanted]) : "";
  if (wanted && listing.split("\n").some((line) => line.endsWith(`\t${HEADS}${wanted}`))) return wanted;
  const { ref, commit } = await remoteHead(remoteGit, url);
  if (ref && commit) return ref.slice(HEADS.length);
  throw new AppError("conflict", "The upstream has no default branch for a pull request to go into.");
}

/** Never by force: what people have added to the branch there is theirs. */
export async function pushRunBranch(remoteGit: RemoteGit, url: string, branch: string, commit: string): Promise<void> {
  if (!isEngineRef(HEADS + branch)) throw new Error(`${branch} is not a run's branch.`);
  await remoteGit(["push", "--quiet", "--recurse-submodules=no", url, `${objectId(commit)}:${HEADS}${branch}`]);
}
