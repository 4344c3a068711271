import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { Price } from "@/lib/contracts/organisations";
import type { Vendor } from "@/lib/contracts/words";

const above = (start: number, base: number, price: number): ModelPrice[string] => ({ base, tiers: [{ start, price }] });

/** Default models that are newer than the catalogue, which outranks this table once it has them. */
const NOT_IN_CATALOGUE = new Map<string, ModelPrice>([
  // The list prices by which the pinned Claude Code reports a session's cost.
  ["claude-sonnet-5-6", { input_mtok: 2, cache_read_mtok: 0.1, cache_write_mtok: 2.5, output_mtok: 10 }],
  ["claude-opus-5-6", { input_mtok: 4, cache_read_mtok: 0.2, cache_write_mtok: 5, output_mtok: 20 }],
  // OpenAI's standard prices of November 2026.
  [
    "gpt-6.2-sol",
    {
      input_mtok: above(272_000, 2, 4),
      cache_read_mtok: above(272_000, 0.1, 0.2),
      cache_write_mtok: above(272_000, 2.5, 5),
      output_mtok: above(272_000, 10, 15),
    },
  ],
]);

/** The vendor's price today for a request whose prompt has `promptTokens`, from the bundled catalogue. */
export function listPrice(vendor: Vendor, model: string, promptTokens = 0): Price | null {
  const prices = calcPrice({}, model, { providerId: vendor })?.model_price ?? NOT_IN_CATALOGUE.get(model);
  const rate = (name: string): number | undefined => rateAt(prices?.[name], promptTokens);
  const input = rate("input_mtok");
  const output = rate("output_mtok");
  if (input === undefined || output === undefined) return null;
  return { input, output, cacheRead: rate("cache_read_mtok"), cacheWrite: rate("cache_write_mtok") };
}

/** A long prompt raises the price of the whole request, not only of the tokens past the threshold. */
function rateAt(rate: ModelPrice[string], promptTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast((tier) => promptTokens > tier.start)?.price ?? rate.base;
}
