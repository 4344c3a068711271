import { z } from "zod";
import { nameSchema } from "./accounts";
import { budgetSchema } from "./runs";
import { memberRoleSchema, tierSchema, vendorSchema } from "./words";

export const newOrganisationSchema = z.object({ name: nameSchema });
export type NewOrganisation = z.infer<typeof newOrganisationSchema>;

/** A limit that `monthlyBudget` leaves out is lifted. */
export const organisationChangeSchema = z.object({
  name: nameSchema.optional(),
  monthlyBudget: budgetSchema.optional(),
});
export type OrganisationChange = z.infer<typeof organisationChangeSchema>;

/** Whoever deletes an organisation or a project must repeat its name. */
export const deletionSchema = z.object({ name: z.string().max(1000) });

export const organisationViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: memberRoleSchema,
  monthlyBudget: z.object({ usd: z.number().nullable(), tokens: z.number().nullable() }),
  /** This calendar month, in UTC. */
  monthlyUsage: z.object({ usd: z.number(), tokens: z.number() }),
});
export type OrganisationView = z.infer<typeof organisationViewSchema>;

const perMillion = z.number().min(0).max(100_000);

/** Dollars per million tokens. Cached tokens without a price of their own cost as much as fresh input. */
export const priceSchema = z.object({
  input: perMillion,
  output: perMillion,
  cacheRead: perMillion.optional(),
  cacheWrite: perMillion.optional(),
});
export type Price = z.infer<typeof priceSchema>;

export const modelChoiceSchema = z.object({
  model: z.string().regex(/^[A-Za-z0-9][\w.:/@-]{0,199}$/, "That is not a model's name."),
  price: priceSchema,
});

/** A tier that is left out uses the vendor's default model. */
export const modelChoicesSchema = z.partialRecord(tierSchema, modelChoiceSchema);
export type ModelChoices = z.infer<typeof modelChoicesSchema>;

export const providerKeySchema = z.object({
  apiKey: z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]{1,1000}$/, "Paste the key alone, without spaces."),
  baseUrl: z
    .url({ protocol: /^https?$/, error: "Give an http or https address." })
    .max(500)
    .optional(),
});
export type ProviderKey = z.infer<typeof providerKeySchema>;

export const providerViewSchema = z.object({
  vendor: vendorSchema,
  /** Null until a key is added. The key itself is never read back. */
  key: z.object({ lastFour: z.string(), baseUrl: z.string().nullable(), updatedAt: z.iso.datetime() }).nullable(),
  /** `price` is null where it is not known. */
  models: z.record(tierSchema, z.object({ model: z.string(), price: priceSchema.nullable(), custom: z.boolean() })),
});
export type ProviderView = z.infer<typeof providerViewSchema>;

export const MAX_LEARNING_LENGTH = 2000;

export const learningChangeSchema = z.object({ text: z.string().trim().min(1).max(MAX_LEARNING_LENGTH) });
export type LearningChange = z.infer<typeof learningChangeSchema>;

export const learningViewSchema = z.object({
  id: z.string(),
  kind: z.enum(["worked", "gave_up"]),
  text: z.string(),
  /** The kind of project that it came from, such as "node". */
  projectType: z.string(),
  run: z.object({ id: z.string(), title: z.string() }).nullable(),
  createdAt: z.iso.datetime(),
});
export type LearningView = z.infer<typeof learningViewSchema>;
