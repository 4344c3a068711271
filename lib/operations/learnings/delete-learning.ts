import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function deleteLearning(actor: Actor, id: string): Promise<void> {
  const { orgId } = await authorise(actor, "learning.change", "learning", id);
  await inOrganisation(orgId, (tx) => tx.learning.deleteMany({ where: { id } }));
}
