import type { ProjectSummary } from "@/lib/contracts/projects";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cutPage, newestFirst } from "../paging";
import { projectSummary } from "./project-view";

/** Newest first. */
export async function listProjects(
  actor: Actor,
  orgId: string,
  page: PageQuery,
): Promise<Page<"projects", ProjectSummary>> {
  await authorise(actor, "read", "organisation", orgId);

  const projects = await inOrganisation(orgId, (tx) => tx.project.findMany(newestFirst("createdAt", page, { orgId })));
  const { items, next } = cutPage(projects, page, ({ createdAt, id }) => [createdAt, id]);
  return { projects: items.map(projectSummary), next };
}
