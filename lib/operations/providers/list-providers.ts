import type { ProviderView } from "@/lib/contracts/organisations";
import { vendorSchema } from "@/lib/contracts/words";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { providerView } from "./provider-view";

/** Every vendor, with or without a key. */
export async function listProviders(actor: Actor, orgId: string): Promise<ProviderView[]> {
  await authorise(actor, "read", "organisation", orgId);

  const providers = await inOrganisation(orgId, (tx) =>
    tx.provider.findMany({ where: { orgId }, omit: { sealedKey: true } }),
  );
  const byVendor = new Map(providers.map((provider) => [provider.vendor, provider]));
  return vendorSchema.options.map((vendor) => providerView(vendor, byVendor.get(vendor)));
}
