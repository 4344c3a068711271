import { z } from "zod";
import { tierSchema, workflowSchema } from "../words";

const common = {
  reasoning: z.string(),
  confidence: z.enum(["high", "medium", "low"]),
  reply: z.string().optional(),
};

const executeTask = z.object({
  action: z.literal("execute_task"),
  task_id: z.string(),
  phase: z.enum(["execute", "review", "checks"]).optional(),
  tier: tierSchema.optional(),
  workflow: workflowSchema.optional(),
  expected_files: z.array(z.string()).optional(),
  parallel_eligible: z.boolean().optional(),
  retry_context: z.string().optional(),
  max_turns: z.number().int().min(1).max(200).optional(),
  start_clean: z.boolean().optional(),
  narrow: z
    .object({ keep: z.string().min(1), rest_title: z.string().min(1).max(200), rest: z.string().min(1) })
    .optional(),
  ...common,
});

const replan = z.object({
  action: z.literal("replan"),
  replan_reason: z.string(),
  replan_direction: z.string(),
  failed_approaches: z.array(z.string()),
  affected_tasks: z.array(z.string()).optional(),
  ...common,
});

const checkpoint = z.object({
  action: z.literal("checkpoint"),
  checkpoint_type: z.enum(["clarification", "approval", "decision", "confirmation", "informational"]),
  question: z.string().optional(),
  options: z.array(z.string()).max(8).optional(),
  recommendation: z.string().optional(),
  context: z.string().optional(),
  /** The person asked to stop: the engine asks them when. */
  asks_to_stop: z.boolean().optional(),
  /** The person's message answers this open checkpoint. */
  answers_checkpoint: z
    .object({ id: z.string(), decision: z.enum(["approve", "reject", "answer"]), option: z.string().optional() })
    .optional(),
  ...common,
});

const complete = z.object({
  action: z.literal("complete"),
  completion_scope: z.enum(["milestone", "project"]),
  summary: z.string(),
  ...common,
});

const skipTask = z.object({ action: z.literal("skip_task"), task_id: z.string(), skip_reason: z.string(), ...common });

export const leadAnswerSchema = z.discriminatedUnion("action", [executeTask, replan, checkpoint, complete, skipTask]);
export type LeadAnswer = z.infer<typeof leadAnswerSchema>;
export type LeadAction<Name extends LeadAnswer["action"]> = Extract<LeadAnswer, { action: Name }>;

/** The same fields in one object, because the vendors' structured outputs take no union at the root. */
export const flatLeadAnswerSchema = z.object({
  ...executeTask.partial().shape,
  ...replan.partial().shape,
  ...checkpoint.partial().shape,
  ...complete.partial().shape,
  ...skipTask.partial().shape,
  action: z.enum(["execute_task", "replan", "checkpoint", "complete", "skip_task"]),
  ...common,
});
