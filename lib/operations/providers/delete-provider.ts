import type { Vendor } from "@/lib/contracts/words";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function deleteProvider(actor: Actor, orgId: string, vendor: Vendor): Promise<void> {
  await authorise(actor, "provider.change", "organisation", orgId);
  await inOrganisation(orgId, (tx) => tx.provider.deleteMany({ where: { orgId, vendor } }));
}
