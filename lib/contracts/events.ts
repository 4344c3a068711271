import { z } from "zod";
import { cycleViewSchema, lineUpSchema, partSchema, signalNameSchema } from "./crew";
import { denialSchema } from "./network";
import {
  agentRoleSchema,
  checkKindSchema,
  checkpointTypeSchema,
  deciderSchema,
  messageStatusSchema,
  phaseKindSchema,
  runStatusSchema,
  stageSchema,
  taskStatusSchema,
  vendorSchema,
  verdictSchema,
} from "./words";

const text = z.string();
const number = z.number();

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

/** What a running phase reports. The log adds the phase's id. */
const sessionEventSchema = z.union([
  event("phase.started", {}),
  event("session.started", { role: agentRoleSchema, vendor: vendorSchema, model: text }),
  event("agent.text", { text }),
  // `summary` is one line: the command, or the file.
  event("agent.tool.started", { callId: text, name: text, summary: text }),
  event("agent.tool.ended", { callId: text, ok: z.boolean(), output: text }),
  event("check.started", {
    kind: z.enum([...checkKindSchema.options, "criterion", "app"]),
    criterionId: text.nullable(),
    command: text,
  }),
  event("check.output", { text }),
  event("check.ended", { verdict: verdictSchema, exitCode: number.nullable(), durationMs: number }),
  event("host.refused", denialSchema.shape),
  event("usage", { tokens: number, usd: number }),
  event("notice", { text }),
]);
export type SessionEvent = z.infer<typeof sessionEventSchema>;

/** What a decision of the engine reports. */
const engineEventSchema = z.union([
  event("crew.line_up", { taskId: text, lineUp: lineUpSchema, why: text }),
  event("crew.signal", { phaseId: text, part: partSchema, name: signalNameSchema, text }),
  event("peer_review", { taskId: text, cycle: number, ...cycleViewSchema.pick({ stage: true, decision: true }).shape }),
  event("run.status", { status: runStatusSchema, reason: text.nullable() }),
  event("run.stage", { stage: stageSchema }),
  event("run.head", { commit: text, taskId: text }),
  event("run.budget", { usd: number, tokens: number.nullable() }),
  event("run.delivery", { status: z.enum(["waiting", "merging", "merged", "refused"]), detail: text.nullable() }),
  // A parent's manifest, or a criterion of one of its parts, has changed.
  event("parts", {}),
  event("plan.adopted", { version: number }),
  event("task.status", { taskId: text, status: taskStatusSchema }),
  event("attempt.failed", { taskId: text, attempt: number, summary: text }),
  event("phase.queued", { phaseId: text, kind: phaseKindSchema, taskId: text.nullable() }),
  event("phase.held", { phaseId: text }),
  // A standalone phase has published a result.
  event("phase.result", { phaseId: text }),
  event("phase.ended", { phaseId: text, summary: text }),
  event("decision", { by: deciderSchema, summary: text, reason: text }),
  event("checkpoint.opened", { checkpointId: text, checkpointType: checkpointTypeSchema, question: text }),
  event("checkpoint.votes", { checkpointId: text, approvals: number, required: number }),
  event("checkpoint.closed", { checkpointId: text }),
  // Review comments were added, or something was done about them.
  event("comments", {}),
  event("message", { messageId: text, from: z.enum(["user", "lead"]), text }),
  event("message.status", { messageId: text, status: messageStatusSchema }),
  event("notice", {
    text,
    phaseId: text.optional(),
    removed: z
      .literal(true)
      .optional()
      .describe("Retention has removed the events before this one, so `seq` jumps to it."),
  }),
]);
export type EngineEvent = z.infer<typeof engineEventSchema>;

export type NewEvent = EngineEvent | (SessionEvent & { phaseId: string });

/** An entry of a run's log. `seq` counts from 1 without gaps. */
export type RunEvent = NewEvent & { seq: number; at: string };

const logged = (schema: z.ZodObject) => schema.extend({ seq: number, at: z.iso.datetime() });

export const runEventSchema = z.union([
  ...engineEventSchema.options.map(logged),
  ...sessionEventSchema.options.map((schema) => logged(schema).extend({ phaseId: text })),
]) as z.ZodType as z.ZodType<RunEvent>;
