import type { ProjectChange, ProjectView } from "@/lib/contracts/projects";
import { recountApprovals } from "@/lib/engine/recount-approvals";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changedEnvironment } from "../environment/change-settings";
import { auditProjectChange } from "./audit-project-change";
import { changedPolicy } from "./changed-policy";
import { readProjectView } from "./project-view";

export async function changeProject(actor: Actor, id: string, change: ProjectChange): Promise<ProjectView> {
  const { orgId } = await authorise(actor, "project.change", "project", id);

  const { name, askLead, lowestTier } = change;
  const data = { name, askLead, lowestTier, checks: change.checks === null ? Prisma.DbNull : change.checks };
  const project = await inOrganisation(orgId, async (tx) => {
    // Without the lock, one of two changes made to the policy at once would undo the other.
    await tx.$queryRaw`SELECT id FROM "Project" WHERE id = ${id} FOR NO KEY UPDATE`;
    const before = await tx.project.findUniqueOrThrow({ where: { id } });
    const approvals = change.approvals && (await changedPolicy(tx, before, change.approvals));
    const environment = await changedEnvironment(tx, actor, before, change);
    const after = await tx.project.update({ where: { id }, data: { ...data, approvals, environment } });
    await auditProjectChange(tx, actor, before, after);
    return after;
  });
  if (change.approvals) await recountApprovals(orgId, id);
  return readProjectView(project);
}
