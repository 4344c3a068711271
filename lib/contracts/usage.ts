import { z } from "zod";

const month = z.string().regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "Give a month such as 2026-03.");

/** By default the present month. */
export const usageQuerySchema = z.object({ month: month.optional() });

export const usageGroupingSchema = z.enum(["day", "project", "role", "model"]);
export type UsageGrouping = z.infer<typeof usageGroupingSchema>;

export const usageLineSchema = z.object({
  /** A day is named as 2026-03-31. */
  name: z.string(),
  usd: z.number(),
  tokens: z.number(),
  requests: z.number(),
  /** Some requests ended without the provider's own count, or their model's price is not known. */
  estimated: z.boolean(),
});
export type UsageLine = z.infer<typeof usageLineSchema>;

/** What was billed in one calendar month, in UTC. Days come in order, and everything else dearest first. */
export const usageViewSchema = z.object({ month, by: z.record(usageGroupingSchema, z.array(usageLineSchema)) });
export type UsageView = z.infer<typeof usageViewSchema>;
