import { z } from "zod";
import { vendorSchema } from "./words";

export const preflightCheckSchema = z.object({
  /** `tool` is a test's alone: it takes a model. */
  name: z.enum(["key", "directories", "cli", "tool"]),
  ok: z.boolean(),
  /** A sentence. */
  detail: z.string(),
});
export type PreflightCheck = z.infer<typeof preflightCheckSchema>;

export const providerTestSchema = z.object({
  spec: z.object({ vendor: vendorSchema }),
  result: z.object({ checks: z.array(preflightCheckSchema) }),
});

export const providerHealthSchema = z.object({
  vendor: vendorSchema,
  /** Null unless the key's breaker is open. `until` is when runs try the key again. */
  breaker: z.object({ summary: z.string(), detail: z.string(), until: z.iso.datetime() }).nullable(),
  /** The latest, unless the key has changed since. `summary` says why a test broke off. */
  test: z
    .object({
      underWay: z.boolean(),
      checks: z.array(preflightCheckSchema),
      summary: z.string().nullable(),
      at: z.iso.datetime(),
    })
    .nullable(),
});
export type ProviderHealth = z.infer<typeof providerHealthSchema>;
