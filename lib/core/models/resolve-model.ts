import type { ModelChoices, Price } from "@/lib/contracts/organisations";
import { type Tier, tierSchema, type Vendor } from "@/lib/contracts/words";
import { listPrice } from "./list-prices";

export interface ResolvedModel {
  model: string;
  /** For a short prompt. Null where it is not known. */
  price: Price | null;
  /** Named by the organisation, with its own price. */
  custom: boolean;
}

export const DEFAULT_MODELS: Record<Vendor, Record<Tier, string>> = {
  anthropic: { fast: "claude-haiku-5-5", standard: "claude-sonnet-5-6", strong: "claude-opus-5-6" },
  openai: { fast: "gpt-6-luna", standard: "gpt-6.2-sol", strong: "gpt-6.3-astra" },
  google: { fast: "gemini-3.5-flash-lite", standard: "gemini-3.8-flash", strong: "gemini-3.1-pro-preview" },
};

export function resolveModel(vendor: Vendor, tier: Tier, choices: ModelChoices): ResolvedModel {
  const choice = choices[tier];
  if (choice) return { model: choice.model, price: choice.price, custom: true };
  const model = DEFAULT_MODELS[vendor][tier];
  return { model, price: listPrice(vendor, model), custom: false };
}

/** The tier's model, then the organisation's others in the order in which they stand in: stronger before weaker. */
export function modelsInTurn(
  vendor: Vendor,
  { tier, lowestTier }: { tier: Tier; lowestTier: Tier },
  choices: ModelChoices,
): [ResolvedModel, ...ResolvedModel[]] {
  const tiers = tierSchema.options;
  const [at, lowest] = [tiers.indexOf(tier), tiers.indexOf(lowestTier)];
  const models: [ResolvedModel, ...ResolvedModel[]] = [resolveModel(vendor, tier, choices)];
  for (const other of [...tiers.slice(at + 1), ...tiers.slice(lowest, at).reverse()]) {
    const spare = resolveModel(vendor, other, choices);
    if (!models.some(({ model }) => model === spare.model)) models.push(spare);
  }
  return models;
}
