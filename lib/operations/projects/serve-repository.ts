import { isDeepStrictEqual } from "node:util";
import { DEFAULT_APPROVAL_POLICY } from "@/lib/contracts/projects";
import { can } from "@/lib/core/permissions";
import { policyOf } from "@/lib/engine/approvals";
import { defaultBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { type GitRequest, serveGit } from "@/lib/git/serve-git";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { measureRepository, requireStorage } from "@/lib/engine/storage";

export async function serveRepository(
  actor: Actor,
  id: string,
  request: Omit<GitRequest, "mayPush">,
): Promise<Response> {
  const { orgId, role } = await authorise(actor, "read", "project", id);
  const guardedBranch = can(role, "project.change") ? undefined : await branchUnderPolicy(orgId, id);
  const aroundPush = { before: () => requireStorage(orgId), after: () => measureRepository(orgId, id) };
  return serveGit(repositoryOf(orgId, id), {
    ...request,
    mayPush: can(role, "project.push") && !actor.token?.readOnly,
    guardedBranch,
    aroundPush,
  });
}

/** A push to the default branch would get round a policy that asks for more than anybody's one approval. */
async function branchUnderPolicy(orgId: string, id: string): Promise<string | undefined> {
  const project = await inOrganisation(orgId, (tx) =>
    tx.project.findUniqueOrThrow({ where: { id }, select: { approvals: true } }),
  );
  if (isDeepStrictEqual(policyOf(project), DEFAULT_APPROVAL_POLICY)) return undefined;
  const { name, head } = await defaultBranch(repositoryOf(orgId, id));
  return head ? name : undefined;
}
