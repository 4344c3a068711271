import type { ProjectSummary } from "@/lib/contracts/projects";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { projectSummary } from "./project-view";

/** Newest first. */
export async function listProjects(actor: Actor, orgId: string): Promise<ProjectSummary[]> {
  await authorise(actor, "read", "organisation", orgId);

  const projects = await inOrganisation(orgId, (tx) =>
    tx.project.findMany({ where: { orgId }, orderBy: { createdAt: "desc" } }),
  );
  return projects.map(projectSummary);
}
