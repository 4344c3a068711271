import { type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function deleteProvider(actor: Actor, orgId: string, vendor: Vendor): Promise<void> {
  await authorise(actor, "provider.change", "organisation", orgId);
  await inOrganisation(orgId, async (tx) => {
    const { count } = await tx.provider.deleteMany({ where: { orgId, vendor } });
    if (count > 0)
      await audit(tx, { orgId, actor, action: "provider.key", summary: `Removed the ${VENDOR_NAMES[vendor]} key` });
  });
}
