import { z } from "zod";
import { gatherAnswerSchema } from "./answers/gather";
import { plannerAnswerSchema } from "./answers/planner";
import { complexitySchema } from "./words";

export const triageChangeSchema = z.object({ complexity: complexitySchema });
export type TriageChange = z.infer<typeof triageChangeSchema>;

export const triageViewSchema = triageChangeSchema.extend({
  reasoning: z.string(),
  /** The name of the person who overruled the model. */
  by: z.string().nullable(),
});
export type Triage = z.infer<typeof triageViewSchema>;

/** `questions` are those that wait for an answer now. */
export const interviewSchema = gatherAnswerSchema.extend({
  round: z.number(),
  /** `by` is null where the recommendation was taken without anybody saying so. */
  answered: z.array(z.object({ question: z.string(), answer: z.string(), by: z.string().nullable() })),
});
export type Interview = z.infer<typeof interviewSchema>;

export const planChangeSchema = plannerAnswerSchema.pick({ milestones: true });
export type PlanChange = z.infer<typeof planChangeSchema>;

/** A change to the criteria after they were locked. */
export const amendmentSchema = z.object({
  criteria: z.array(z.string()),
  files: z.array(z.string()),
  reason: z.string(),
  approvedBy: z.string(),
});
export type Amendment = z.infer<typeof amendmentSchema>;

/** Never the secret itself. */
export const secretFindingSchema = z.object({
  fingerprint: z.string(),
  path: z.string(),
  line: z.number(),
  rule: z.string(),
  /** False for one of the organisation's own keys. */
  allowable: z.boolean(),
});
export type SecretFinding = z.infer<typeof secretFindingSchema>;
