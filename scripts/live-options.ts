import { parseArgs } from "node:util";
import { z } from "zod";
import { type ProviderKey, providerKeySchema } from "@/lib/contracts/organisations";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import type { Environment } from "./services/child";
import { messageOf, Refusal } from "./support/refusal";

const DEFAULT_BUDGET_USD = 3;
const DOLLARS = "Give a number of dollars above 0.";
const USAGE =
  `Usage: PROOFLINE_LIVE_KEY=KEY npm run test:live -- --vendor ${vendorSchema.options.join("|")} ` +
  `[--base-url URL] [--budget DOLLARS, ${DEFAULT_BUDGET_USD} by default]`;

const optionsSchema = z.object({
  PROOFLINE_LIVE_KEY: providerKeySchema.shape.apiKey,
  "--vendor": z.enum(vendorSchema.options, "Name the vendor of the key."),
  "--base-url": providerKeySchema.shape.baseUrl,
  "--budget": z.coerce.number(DOLLARS).positive(DOLLARS).default(DEFAULT_BUDGET_USD),
});

export interface LiveOptions {
  vendor: Vendor;
  key: ProviderKey;
  budgetUsd: number;
}

/**
 * The key has a variable of its own, so that nobody is billed for one that merely lies in their shell. It is no
 * argument, because npm prints those and other users can read them.
 */
export function readLiveOptions(args: string[], { PROOFLINE_LIVE_KEY }: Environment): LiveOptions {
  if (!PROOFLINE_LIVE_KEY) throw new Refusal(USAGE);
  const { data, error } = optionsSchema.safeParse({ PROOFLINE_LIVE_KEY, ...readFlags(args) });
  if (error) {
    const lines = error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
    throw new Refusal([...lines, USAGE].join("\n"));
  }
  const key = { apiKey: data.PROOFLINE_LIVE_KEY, baseUrl: data["--base-url"] };
  return { vendor: data["--vendor"], key, budgetUsd: data["--budget"] };
}

function readFlags(args: string[]): Record<string, string> {
  const text = { type: "string" } as const;
  try {
    const { values } = parseArgs({ args, options: { vendor: text, "base-url": text, budget: text } });
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [`--${name}`, value]));
  } catch (error) {
    throw new Refusal(`${messageOf(error)}\n${USAGE}`);
  }
}
