import { AppError } from "@/lib/contracts/errors";
import type { PathView } from "@/lib/contracts/projects";
import { defaultBranch } from "@/lib/git/branches";
import { readPath } from "@/lib/git/files";
import { repositoryOf } from "@/lib/git/repository";
import { type Actor, authorise } from "../access";

/** On the default branch. The empty path is the root, which an empty project has too. */
export async function readProjectPath(actor: Actor, id: string, path: string): Promise<PathView> {
  const { orgId } = await authorise(actor, "read", "project", id);

  const repository = repositoryOf(orgId, id);
  const { head } = await defaultBranch(repository);
  if (head !== null) return readPath(repository, head, path);
  if (path !== "") throw new AppError("not_found", "This project has no files yet.");
  return { type: "folder", path, entries: [] };
}
