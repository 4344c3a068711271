import type { ProviderKey, ProviderView } from "@/lib/contracts/organisations";
import { type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { applyToWaitingRuns } from "@/lib/engine/apply-to-waiting";
import { audit } from "@/lib/engine/audit";
import { sealProviderKey } from "@/lib/engine/providers";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { personOf } from "../runs/person-of";
import { acceptBaseUrl } from "./base-url";
import { providerView } from "./provider-view";

/** Of a shorter key, four characters would give away too much. */
const MIN_HINTED_KEY_LENGTH = 12;

/** Calls nobody, and keeps the chosen models. An address is only ever set together with the key that is sent to it. */
export async function setProvider(
  actor: Actor,
  orgId: string,
  vendor: Vendor,
  { apiKey, baseUrl }: ProviderKey,
): Promise<ProviderView> {
  await authorise(actor, "provider.change", "organisation", orgId);

  const key = {
    sealedKey: sealProviderKey(orgId, vendor, apiKey),
    lastFour: apiKey.length >= MIN_HINTED_KEY_LENGTH ? apiKey.slice(-4) : "",
    baseUrl: baseUrl === undefined ? null : acceptBaseUrl(baseUrl),
    updatedAt: new Date(),
  };
  const summary = `Set the ${VENDOR_NAMES[vendor]} key${key.baseUrl ? `, to be sent to ${key.baseUrl}` : ""}`;
  const provider = await inOrganisation(orgId, async (tx) => {
    await audit(tx, { orgId, actor, action: "provider.key", summary });
    return tx.provider.upsert({
      where: { orgId_vendor: { orgId, vendor } },
      create: { orgId, vendor, ...key },
      update: { ...key, breaker: Prisma.DbNull },
    });
  });
  await applyToWaitingRuns(orgId, { type: "organisation.mend", by: personOf(actor), what: "provider" });
  return providerView(vendor, provider);
}
