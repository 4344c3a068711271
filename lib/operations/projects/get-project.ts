import type { ProjectView } from "@/lib/contracts/projects";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readProjectView } from "./project-view";

export async function getProject(actor: Actor, id: string): Promise<ProjectView> {
  const { orgId } = await authorise(actor, "read", "project", id);
  return readProjectView(await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } })));
}
