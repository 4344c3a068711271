import { z } from "zod";

export const proposerAnswerSchema = z.object({
  milestone_complete: z.boolean(),
  commit_message: z.string(),
  summary: z.string().optional(),
  /** Minor: only noted. */
  improvements: z.array(z.string()),
  /** Major and within the criteria: added to the milestone. */
  major_improvements: z.array(z.string()).optional(),
  /** Outside the criteria: people decide. */
  new_scope: z.array(z.string()).optional(),
  learnings: z.array(z.string()),
});
export type ProposerAnswer = z.infer<typeof proposerAnswerSchema>;
