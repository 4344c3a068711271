import type { NewProject, ProjectView } from "@/lib/contracts/projects";
import { audit } from "@/lib/engine/audit";
import { importRepository } from "@/lib/git/import-repository";
import { createRepository, removeRepository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { readProjectView } from "./project-view";

export async function createProject(
  actor: Actor,
  orgId: string,
  { name, importUrl }: NewProject,
): Promise<ProjectView> {
  await authorise(actor, "project.create", "organisation", orgId);

  // The repository comes first. A crash then leaves a spare folder; the other order would show half a project.
  const id = newId("prj");
  const repository = repositoryOf(orgId, id);
  const project = await (importUrl ? importRepository(repository, importUrl) : createRepository(repository))
    .then(() =>
      inOrganisation(orgId, async (tx) => {
        await audit(tx, { orgId, actor, action: "project.create", summary: `Made the project ${name}` });
        return tx.project.create({ data: { id, orgId, name, importUrl } });
      }),
    )
    .catch(async (error: unknown) => {
      await removeRepository(repository);
      throw error;
    });
  return readProjectView(project);
}
