import { z } from "zod";

export const importUrlSchema = z.url({ protocol: /^https$/, error: "Give the repository's https address." }).max(500);

export const importTokenSchema = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[!-~]+$/, "A token has no spaces, line breaks or letters outside ASCII.");

export const upstreamChangeSchema = z.object({
  url: importUrlSchema,
  /** Null removes it. Left out, it stays, unless the address changes. */
  token: importTokenSchema.nullable().optional(),
});
export type UpstreamChange = z.infer<typeof upstreamChangeSchema>;
