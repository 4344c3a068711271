import { AppError } from "@/lib/contracts/errors";
import type { ModelChoices, ProviderView } from "@/lib/contracts/organisations";
import { type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { providerView } from "./provider-view";

export async function setModels(
  actor: Actor,
  orgId: string,
  vendor: Vendor,
  models: ModelChoices,
): Promise<ProviderView> {
  await authorise(actor, "provider.change", "organisation", orgId);

  const [provider] = await inOrganisation(orgId, (tx) =>
    tx.provider.updateManyAndReturn({ where: { orgId, vendor }, data: { models } }),
  );
  if (!provider) throw new AppError("conflict", `Add a key for ${VENDOR_NAMES[vendor]} before choosing its models.`);
  return providerView(vendor, provider);
}
