import type { Price } from "@/lib/contracts/organisations";
import type { Vendor } from "@/lib/contracts/words";
import { listPrice } from "./list-prices";
import type { ResolvedModel } from "./resolve-model";
import { promptTokens, type TokenUsage } from "./usage";

interface Cost {
  usd: number;
  /** The model's price is not known, so a higher one stood in. */
  estimated: boolean;
}

/**
 * The dearest of each vendor's current models. The catalogue also lists old and "pro" models at up to fifteen times
 * these prices, which would use up a run's whole budget in a few requests.
 */
const DEAREST_MODELS: Record<Vendor, string> = {
  anthropic: "claude-fable-5-1",
  openai: "gpt-6-astra",
  google: "gemini-4-argon",
};

/** The cost of one request: summed usage would cross the thresholds for long prompts. */
export function costOf(usage: TokenUsage, { vendor, model, price, custom }: ResolvedModel & { vendor: Vendor }): Cost {
  const known = custom ? price : listPrice(vendor, model, promptTokens(usage));
  if (known) return { usd: charge(usage, known), estimated: false };

  const dearest = listPrice(vendor, DEAREST_MODELS[vendor], promptTokens(usage));
  if (!dearest) throw new Error(`The price catalogue no longer lists ${DEAREST_MODELS[vendor]}.`);
  return { usd: charge(usage, dearest), estimated: true };
}

function charge(usage: TokenUsage, { input, output, cacheRead = input, cacheWrite = input }: Price): number {
  const prompt = usage.input * input + usage.cacheRead * cacheRead + usage.cacheWrite * cacheWrite;
  return (prompt + usage.output * output) / 1_000_000;
}
