import { z } from "zod";
import { criterionKindSchema } from "../words";

export const MAX_CRITERIA = 30;

/** Ids appear in headers, commit messages and addresses. */
export const shortIdSchema = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,39}$/, "Use letters, digits, '.', '_' or '-', 40 at most");

export const targetSchema = z.object({ op: z.enum(["<=", ">="]), value: z.number(), unit: z.string().max(40) });
export type Target = z.infer<typeof targetSchema>;

export const proposedCriterionSchema = z.object({
  id: shortIdSchema,
  kind: criterionKindSchema,
  text: z.string().min(1).max(1000),
  command: z.string().max(4000).optional(),
  target: targetSchema.optional(),
});
export type ProposedCriterion = z.infer<typeof proposedCriterionSchema>;

export const criteriaFileSchema = z.object({
  path: z.string().min(1).max(200),
  content: z.string().max(200_000),
  overlay: z.boolean().optional(),
});
export type CriteriaFile = z.infer<typeof criteriaFileSchema>;

export const criteriaAnswerSchema = z.object({
  criteria: z.array(proposedCriterionSchema).min(1).max(MAX_CRITERIA),
  files: z.array(criteriaFileSchema).max(100).optional(),
  interface: z.string().max(20_000).optional(),
});
export type CriteriaAnswer = z.infer<typeof criteriaAnswerSchema>;
