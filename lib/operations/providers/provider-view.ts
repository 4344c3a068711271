import { modelChoicesSchema, type ProviderView } from "@/lib/contracts/organisations";
import type { Tier, Vendor } from "@/lib/contracts/words";
import { resolveModel } from "@/lib/core/models";
import type { Provider } from "@/lib/platform/database/generated/client";

export function providerView(vendor: Vendor, provider: Omit<Provider, "sealedKey"> | undefined): ProviderView {
  const choices = modelChoicesSchema.parse(provider?.models ?? {});
  const modelFor = (tier: Tier) => resolveModel(vendor, tier, choices);
  return {
    vendor,
    key: provider
      ? { lastFour: provider.lastFour, baseUrl: provider.baseUrl, updatedAt: provider.updatedAt.toISOString() }
      : null,
    models: { fast: modelFor("fast"), standard: modelFor("standard"), strong: modelFor("strong") },
  };
}
