// What a run leaves behind: evidence, decisions, phases, plans and changes.
import { z } from "zod";
import { criteriaFileSchema } from "./answers/criteria";
import { plannedMilestoneSchema } from "./answers/planner";
import {
  agentRoleSchema,
  checkKindSchema,
  deciderSchema,
  phaseKindSchema,
  standingSchema,
  triggerSchema,
  vendorSchema,
  verdictSchema,
} from "./words";

const time = z.iso.datetime();

export const evidenceViewSchema = z.object({
  id: z.string(),
  phaseId: z.string(),
  /** The kind of phase that ran it. */
  during: phaseKindSchema,
  taskId: z.string().nullable(),
  kind: z.enum([...checkKindSchema.options, "criterion", "app"]),
  directory: z.string(),
  standing: standingSchema,
  /** Why it stands as it does, where the verdict alone does not say. */
  note: z.string().nullable(),
  /** It failed, and passed when run once more. */
  flaky: z.boolean(),
  /** Their names. */
  screenshots: z.array(z.string()),
  traces: z.array(z.string()),
  /** The versions that its session had, by the tool's name. */
  toolchains: z.record(z.string(), z.string()),
  criterionId: z.string().nullable(),
  command: z.string(),
  commit: z.string(),
  exitCode: z.number().nullable(),
  durationMs: z.number(),
  verdict: verdictSchema,
  /** A metric's number. */
  value: z.number().nullable(),
  at: time,
});
export type EvidenceView = z.infer<typeof evidenceViewSchema>;

const names = z.array(z.string());

export const evidenceDetailSchema = evidenceViewSchema.extend({
  output: z.string(),
  /** What the output says test by test or diagnostic by diagnostic, where its tool says that. */
  report: z
    .object({
      tests: z.object({ passed: names, failed: names, skipped: names }).nullable(),
      diagnostics: names.nullable(),
      leftOut: z.boolean().optional(),
    })
    .nullable(),
});
export type EvidenceDetail = z.infer<typeof evidenceDetailSchema>;

export const proofViewSchema = z.object({
  evidence: z.array(evidenceViewSchema),
  /** On a parent, each is in the /checks of its `part` alone. */
  files: z.array(criteriaFileSchema.extend({ part: z.number().optional() })),
});
export type ProofView = z.infer<typeof proofViewSchema>;

export const decisionViewSchema = z.object({
  id: z.string(),
  by: deciderSchema,
  /** A person's name. */
  who: z.string().nullable(),
  trigger: triggerSchema.nullable(),
  summary: z.string(),
  reason: z.string(),
  /** Why the engine did not carry it out. */
  refusal: z.string().nullable(),
  at: time,
});
export type DecisionView = z.infer<typeof decisionViewSchema>;

export const phaseViewSchema = z.object({
  id: z.string(),
  kind: phaseKindSchema,
  /** `held`: it waits for people or a provider, and will go on. */
  status: z.enum(["queued", "running", "held", "passed", "failed", "cancelled"]),
  taskId: z.string().nullable(),
  /** Tells it from the attempt's other phases of its kind, such as "implementer 2". */
  label: z.string().nullable(),
  attemptId: z.string().nullable(),
  summary: z.string().nullable(),
  score: z.number().nullable(),
  role: agentRoleSchema.nullable(),
  vendor: vendorSchema.nullable(),
  model: z.string().nullable(),
  usage: z.object({ tokens: z.number(), usd: z.number() }),
  /** What was repaired during it, oldest first. */
  repairs: z.array(z.string()),
  /** The decision that started it. Null when it simply follows from the phase before. */
  decisionId: z.string().nullable(),
  queuedAt: time,
  startedAt: time.nullable(),
  endedAt: time.nullable(),
});
export type PhaseView = z.infer<typeof phaseViewSchema>;

export const historyViewSchema = z.object({ phases: z.array(phaseViewSchema), decisions: z.array(decisionViewSchema) });
export type HistoryView = z.infer<typeof historyViewSchema>;

export const phaseDetailSchema = z.object({
  sessions: z.array(
    z.object({
      id: z.string(),
      role: agentRoleSchema,
      vendor: vendorSchema,
      model: z.string(),
      prompt: z.string(),
      answer: z.string().nullable(),
      startedAt: time,
    }),
  ),
  evidence: z.array(evidenceViewSchema),
});
export type PhaseDetail = z.infer<typeof phaseDetailSchema>;

export const planViewSchema = z.object({
  version: z.number(),
  /** Why this version was made. */
  reason: z.string(),
  milestones: z.array(plannedMilestoneSchema),
  at: time,
});
export type PlanView = z.infer<typeof planViewSchema>;

export const changedFileSchema = z.object({
  path: z.string(),
  oldPath: z.string().nullable(),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  additions: z.number(),
  deletions: z.number(),
  binary: z.boolean(),
  /** The file's unified hunks, from the first `import { z } from "zod";
import { criteriaFileSchema } from "./answers/criteria";
import { plannedMilestoneSchema } from "./answers/planner";
import { agentRoleSchema, checkKindSchema, deciderSchema, phaseKindSchema, standingSchema, triggerSchema, vendorSchema, verdictSchema } from "./words";

`. Null when it is binary or too large to show. */
  patch: z.string().nullable(),
});
export type ChangedFile = z.infer<typeof changedFileSchema>;

export const changesViewSchema = z.object({ from: z.string(), to: z.string(), files: z.array(changedFileSchema) });
export type ChangesView = z.infer<typeof changesViewSchema>;
