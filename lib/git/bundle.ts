import { defaultBranch } from "./branches";
import { git, type Repository } from "./run-git";

/** Writes the branches and tags that a clone would see. False if there are none: git makes no empty bundle. */
export async function writeBundle(repository: Repository, file: string): Promise<boolean> {
  if ((await git(repository, ["for-each-ref", "--count=1", "refs/heads", "refs/tags"])) === "") return false;
  const { head } = await defaultBranch(repository);
  await git(repository, ["bundle", "create", "--quiet", file, ...(head ? ["HEAD"] : []), "--branches", "--tags"]);
  return true;
}
