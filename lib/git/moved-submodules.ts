import { AppError } from "@/lib/contracts/errors";
import { listed } from "@/lib/core/text";
import { changedPaths } from "./diffs";
import type { PushedWork } from "./pushed-work";
import type { Upstream } from "./remote";
import type { Repository } from "./run-git";
import { fetchedSubmodules, fetchSubmodules, gitlinksIn } from "./submodules";

/** Fetches the submodules that a person's work adds or moves, and refuses it if the gate would find one empty. */
export async function fetchMovedSubmodules(
  repository: Repository,
  upstream: Upstream | null,
  { commit, files }: PushedWork["candidate"],
  trusted: string,
): Promise<void> {
  const moved = (await gitlinksIn(repository, commit)).map(({ path }) => path).filter((path) => files.includes(path));
  if (moved.length === 0) return;

  // The token may read other repositories too, so only the default branch says which it is used for.
  const namesOthers = (await changedPaths(repository, trusted, commit)).includes(".gitmodules");
  await fetchSubmodules(repository, upstream && namesOthers ? { ...upstream, token: null } : upstream, commit);

  const fetched = (await fetchedSubmodules(repository, commit)).map(({ path }) => path);
  const missing = moved.filter((path) => !fetched.includes(path));
  if (missing.length === 0) return;
  const advice = namesOthers
    ? "A private submodule must be added on the default branch."
    : "Push its commit to the submodule's own repository first.";
  throw new AppError("invalid", `What the branch pins at ${listed(missing)} could not be fetched. ${advice}`);
}
