import { audit } from "@/lib/engine/audit";
import { removeCaches } from "@/lib/environments/cache-folder";
import { removeEnvironmentCopies } from "@/lib/environments/toolchains/local-copies";
import { removeRepository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cancelUnfinishedRuns, requireTypedName } from "../deleting";

/** What it spent and its entries in the audit log stay: they are the organisation's. */
export async function deleteProject(actor: Actor, id: string, typedName: string): Promise<void> {
  const { orgId } = await authorise(actor, "project.delete", "project", id);
  const { name } = await inOrganisation(orgId, (tx) => tx.project.findUniqueOrThrow({ where: { id } }));
  requireTypedName(typedName, name);
  await cancelUnfinishedRuns(actor, { orgId, projectId: id });

  await inOrganisation(orgId, async (tx) => {
    const runs = await tx.run.findMany({ where: { projectId: id }, select: { id: true } });
    const ofItsRuns = { runId: { in: runs.map((run) => run.id) } };
    await tx.project.deleteMany({ where: { id } });
    await tx.learning.deleteMany({ where: ofItsRuns });
    await tx.modelRequest.updateMany({ where: ofItsRuns, data: { deletedProject: name } });
    await audit(tx, { orgId, actor, action: "project.delete", summary: `Deleted the project ${name}` });
  });
  // Files last. A crash then leaves a spare folder; the other order would show a project without its repository.
  await removeRepository(repositoryOf(orgId, id));
  await removeCaches(orgId, id);
  await removeEnvironmentCopies(orgId, id);
}
