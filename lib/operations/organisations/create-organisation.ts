import type { NewOrganisation } from "@/lib/contracts/organisations";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "../access";
import { requireVerification } from "../accounts/verification";
import { insertOrganisation } from "./insert-organisation";

export async function createOrganisation(actor: Actor, { name }: NewOrganisation): Promise<{ id: string }> {
  const id = newId("org");
  await inOrganisation(id, async (tx) => {
    await requireVerification(tx, actor.id);
    await insertOrganisation(tx, { id, name, ownerId: actor.id });
  });
  return { id };
}
