import { AppError } from "@/lib/contracts/errors";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { beginEditing } from "./editing";

export async function deleteRegistry(actor: Actor, projectId: string, id: string): Promise<void> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  await inOrganisation(orgId, async (tx) => {
    const { record } = await beginEditing(tx, actor, projectId);
    const registry = await tx.privateRegistry.findFirst({ where: { id, projectId } });
    if (!registry) throw new AppError("not_found", "This project has no such registry.");
    await tx.privateRegistry.delete({ where: { id } });
    await record(`Removed the registry ${registry.url}`);
  });
}
