import { z } from "zod";

/** The reviewer's and the security reviewer's answer. */
export const reviewAnswerSchema = z.object({
  score: z.number().min(1).max(5),
  critical_issues: z.array(z.string()),
  suggestions: z.array(z.string()),
  security_concerns: z.array(z.string()),
  summary: z.string(),
  /** Second reviews only. */
  earlier_findings_fixed: z.boolean().optional(),
  /** Second reviews only: new, non-critical points about lines that the earlier review had already seen. */
  notes_on_old_lines: z.array(z.string()).optional(),
});
export type ReviewAnswer = z.infer<typeof reviewAnswerSchema>;
