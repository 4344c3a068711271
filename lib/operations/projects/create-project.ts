import { AppError } from "@/lib/contracts/errors";
import type { NewProject, ProjectView } from "@/lib/contracts/projects";
import { storable } from "@/lib/core/text";
import { audit } from "@/lib/engine/audit";
import { upstreamColumns } from "@/lib/engine/upstream";
import { completeImport } from "@/lib/git/complete-import";
import { importRepository } from "@/lib/git/import-repository";
import { plainHttpsUrl, type Upstream } from "@/lib/git/remote";
import { createRepository, removeRepository, type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { readProjectView } from "./project-view";
import { measureRepository, requireStorage } from "@/lib/engine/storage";

export async function createProject(
  actor: Actor,
  orgId: string,
  { name, importUrl, importToken }: NewProject,
): Promise<ProjectView> {
  await authorise(actor, "project.create", "organisation", orgId);
  await requireStorage(orgId);
  if (importToken && !importUrl)
    throw new AppError("invalid", "A token needs the address of the repository that it reads.");
  const upstream = importUrl ? { url: plainHttpsUrl(importUrl), token: importToken ?? null } : null;

  // The repository comes first. A crash then leaves a spare folder; the other order would show half a project.
  const id = newId("prj");
  const repository = repositoryOf(orgId, id);
  const project = await fill(repository, upstream)
    .then((importNotes) =>
      inOrganisation(orgId, async (tx) => {
        await audit(tx, { orgId, actor, action: "project.create", summary: `Made the project ${name}` });
        return tx.project.create({
          data: { id, orgId, name, importNotes, ...upstreamColumns({ orgId, id }, upstream) },
        });
      }),
    )
    .catch(async (error: unknown) => {
      await removeRepository(repository);
      throw error;
    });
  if (upstream) await measureRepository(orgId, id);
  return readProjectView(project);
}

/** Answers with what the import had to leave out. */
async function fill(repository: Repository, upstream: Upstream | null): Promise<string[]> {
  if (!upstream) return createRepository(repository).then(() => []);
  await importRepository(repository, upstream);
  return storable(await completeImport(repository, upstream));
}
