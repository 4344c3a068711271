import { z } from "zod";
import { assignmentSchema, peerVerdictSchema, seatSchema } from "../crew";

export const breakdownAnswerSchema = z.object({
  design: assignmentSchema,
  implementation: assignmentSchema,
  tests: assignmentSchema,
  interfaces: z.string().trim().min(1).max(20_000),
});
export type BreakdownAnswer = z.infer<typeof breakdownAnswerSchema>;

export const peerReviewAnswerSchema = z.object({
  verdict: peerVerdictSchema,
  summary: z.string(),
  findings: z.array(z.object({ to: seatSchema, text: z.string() })).max(20),
});
export type PeerReviewAnswer = z.infer<typeof peerReviewAnswerSchema>;

/** The one action of the lead's that a pause leaves open. */
export const clarificationSchema = z.object({
  action: z.literal("execute_task"),
  task_id: z.string(),
  retry_context: z.string().trim().min(1),
  reasoning: z.string(),
  confidence: z.enum(["high", "medium", "low"]),
});
export type Clarification = z.infer<typeof clarificationSchema>;

export const integratorAnswerSchema = z.object({ summary: z.string() });
