import { z } from "zod";
import { executorAnswerSchema } from "./executor";

/** The answer of every role of a pipeline. */
export const roleAnswerSchema = executorAnswerSchema.extend({
  /** Markdown, for the roles that depend on this one. */
  output: z.string(),
  critical_issues: z.array(z.string()).optional(),
});
export type RoleAnswer = z.infer<typeof roleAnswerSchema>;
