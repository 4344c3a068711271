import type { StandaloneView } from "@/lib/contracts/standalone";
import type { Vendor } from "@/lib/contracts/words";
import { startStandalone } from "@/lib/engine/standalone/phases";
import { type Actor, authorise } from "../access";

/** It spends a little of the organisation's money, so it is for those who may change the key. */
export async function testProvider(actor: Actor, orgId: string, vendor: Vendor): Promise<StandaloneView> {
  await authorise(actor, "provider.change", "organisation", orgId);
  return startStandalone(orgId, { kind: "provider_test", subject: vendor, spec: { vendor } });
}
