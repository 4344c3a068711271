import { AppError } from "@/lib/contracts/errors";
import type { ModelChoices, ProviderView } from "@/lib/contracts/organisations";
import { type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { audit } from "@/lib/engine/audit";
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

  const name = VENDOR_NAMES[vendor];
  return inOrganisation(orgId, async (tx) => {
    const [provider] = await tx.provider.updateManyAndReturn({ where: { orgId, vendor }, data: { models } });
    if (!provider) throw new AppError("conflict", `Add a key for ${name} before choosing its models.`);
    await audit(tx, {
      orgId,
      actor,
      action: "provider.models",
      summary: `Set the ${name} models to ${inWords(models)}`,
    });
    return providerView(vendor, provider);
  });
}

function inWords(models: ModelChoices): string {
  const choices = Object.entries(models).map(
    ([tier, { model, price }]) => `${model} (${tier}, $${price.input} in and $${price.output} out)`,
  );
  return choices.join(", ") || "the defaults";
}
