import type { ProviderHealth } from "@/lib/contracts/provider-health";
import type { StandaloneView } from "@/lib/contracts/standalone";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import type { Breaker } from "@/lib/core/phase";
import { describeTrouble } from "@/lib/core/recovery/provider";
import { readBreaker } from "@/lib/engine/breakers";
import { findStandalone } from "@/lib/engine/standalone/phases";
import { type Actor, authorise } from "../access";

/** Every vendor, with or without a key. */
export async function getProviderHealth(actor: Actor, orgId: string): Promise<ProviderHealth[]> {
  await authorise(actor, "read", "organisation", orgId);
  return Promise.all(vendorSchema.options.map((vendor) => healthOf(orgId, vendor)));
}

async function healthOf(orgId: string, vendor: Vendor): Promise<ProviderHealth> {
  const stored = await readBreaker(orgId, vendor);
  const test = await findStandalone(orgId, { kind: "provider_test", subject: vendor });
  return {
    vendor,
    breaker: stored?.breaker ? breakerView(stored.breaker) : null,
    test: test && isCurrent(test, stored?.key.updatedAt) ? testView(test) : null,
  };
}

function breakerView(breaker: Breaker): ProviderHealth["breaker"] {
  if (breaker.until <= Date.now()) return null;
  return { summary: describeTrouble(breaker), detail: breaker.detail, until: new Date(breaker.until).toISOString() };
}

function isCurrent({ queuedAt, result }: StandaloneView<"provider_test">, keySavedAt: Date | undefined): boolean {
  if (keySavedAt) return new Date(queuedAt) >= keySavedAt;
  return !result?.checks.some(({ name, ok }) => name === "key" && ok);
}

function testView({ status, result, summary, queuedAt }: StandaloneView<"provider_test">): ProviderHealth["test"] {
  const underWay = status === "queued" || status === "running";
  return { underWay, checks: result?.checks ?? [], summary: result ? null : summary, at: queuedAt };
}
