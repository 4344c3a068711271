import { can } from "@/lib/core/permissions";
import { repositoryOf } from "@/lib/git/repository";
import { type GitRequest, serveGit } from "@/lib/git/serve-git";
import { type Actor, authorise } from "../access";

export async function serveRepository(
  actor: Actor,
  id: string,
  request: Omit<GitRequest, "mayPush">,
): Promise<Response> {
  const { orgId, role } = await authorise(actor, "read", "project", id);
  return serveGit(repositoryOf(orgId, id), { ...request, mayPush: can(role, "project.push") });
}
