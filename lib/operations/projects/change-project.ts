import type { ProjectChange, ProjectView } from "@/lib/contracts/projects";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { auditProjectChange } from "./audit-project-change";
import { readProjectView } from "./project-view";

export async function changeProject(actor: Actor, id: string, change: ProjectChange): Promise<ProjectView> {
  const { orgId } = await authorise(actor, "project.change", "project", id);

  const data = { ...change, checks: change.checks === null ? Prisma.DbNull : change.checks };
  const project = await inOrganisation(orgId, async (tx) => {
    const before = await tx.project.findUniqueOrThrow({ where: { id } });
    const after = await tx.project.update({ where: { id }, data });
    await auditProjectChange(tx, actor, before, after);
    return after;
  });
  return readProjectView(project);
}
