import { z } from "zod";
import { targetSchema } from "./answers/criteria";
import { criteriaChangesSchema } from "./answers/planner";
import { splitRequestSchema, typedBriefSchema } from "./briefs";
import { crewViewSchema } from "./crew";
import { amendmentSchema, interviewSchema, secretFindingSchema, triageViewSchema } from "./intake";
import { familyViewSchema } from "./parts";
import { pipelineNameSchema } from "./pipelines";
import {
  attemptStatusSchema,
  autonomySchema,
  checkpointTypeSchema,
  criterionKindSchema,
  decidedBySchema,
  messageStatusSchema,
  runStatusSchema,
  stageSchema,
  taskStatusSchema,
  tierSchema,
  vendorSchema,
  verdictSchema,
  workflowSchema,
} from "./words";
import { branchNameSchema } from "./take-over";

export const DEFAULT_BUDGET_USD = 25;
export const DEFAULT_CHECK_TIMEOUT_SECONDS = 600;
export const MAX_MESSAGE_LENGTH = 10_000;

const time = z.iso.datetime();

export const budgetSchema = z.object({
  usd: z.number().positive().max(1_000_000).optional(),
  tokens: z.number().int().positive().max(1e12).optional(),
});
export type Budget = z.infer<typeof budgetSchema>;

export const vendorChoiceSchema = z.object({ executor: vendorSchema.optional(), reviewer: vendorSchema.optional() });
export type VendorChoice = z.infer<typeof vendorChoiceSchema>;

export const newRunSchema = typedBriefSchema.extend({
  /** A pushed branch to start from, and to merge into, in place of the default branch. */
  baseBranch: branchNameSchema.optional(),
  split: splitRequestSchema.optional(),
  autonomy: autonomySchema.optional(),
  workflow: workflowSchema.optional(),
  budget: budgetSchema.optional(),
  vendors: vendorChoiceSchema.optional(),
  /** The name of one of the project's pipelines, in place of its default. */
  pipeline: pipelineNameSchema.optional(),
  askBeforeApply: z.boolean().optional(),
  checkTimeoutSeconds: z.number().int().min(1).max(7200).optional(),
});
export type NewRun = z.infer<typeof newRunSchema>;

export const runChangeSchema = z.object({ budget: budgetSchema });
export type RunChange = z.infer<typeof runChangeSchema>;

export const newMessageSchema = z.object({ text: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH) });
export type NewMessage = z.infer<typeof newMessageSchema>;

export const pauseSchema = z.object({ when: z.enum(["now", "after_task"]).optional() });
export type Pause = z.infer<typeof pauseSchema>;

export const checkpointAnswerSchema = z.object({
  decision: z.enum(["approve", "reject", "answer"]),
  text: z.string().trim().max(MAX_MESSAGE_LENGTH).optional(),
  /** One of the checkpoint's `options`. */
  option: z.string().optional(),
  /** At an interview: one for each question, in order. Null takes the recommendation. */
  answers: z.array(z.string().trim().min(1).max(MAX_MESSAGE_LENGTH).nullable()).max(20).optional(),
  /** At a `budget` checkpoint: the new budget. Without it, approving doubles what ran out. */
  budget: budgetSchema.optional(),
});
export type CheckpointAnswer = z.infer<typeof checkpointAnswerSchema>;

export const criterionViewSchema = z.object({
  id: z.string(),
  kind: criterionKindSchema,
  text: z.string(),
  decidedBy: decidedBySchema,
  command: z.string().nullable(),
  target: targetSchema.nullable(),
  /** About `commit`, a commit of the run's branch. Candidates that never merged do not count. */
  verdict: z.enum(["pending", ...verdictSchema.options]),
  commit: z.string().nullable(),
  /** How its check did before any work. */
  before: verdictSchema.nullable(),
  confirmedBy: z.string().nullable(),
  /** The verifier's opinion, which proves nothing. */
  assessment: z.object({ verdict: verdictSchema, finding: z.string(), commit: z.string() }).nullable(),
});
export type CriterionView = z.infer<typeof criterionViewSchema>;

export const attemptViewSchema = z.object({
  id: z.string(),
  number: z.number(),
  status: attemptStatusSchema,
  step: z.enum(["execute", "review", "checks", "security", "merge"]),
  vendor: vendorSchema.nullable(),
  tier: tierSchema,
  /** Who handed in which branch, where a person wrote it. */
  workflow: workflowSchema,
  lineUp: crewViewSchema.shape.lineUp,
  /** How many cycles of peer review it has had. */
  peerReviews: z.number(),
  handIn: z.object({ by: z.string(), branch: z.string() }).nullable(),
  /** Why it did not merge. */
  failure: z
    .object({ summary: z.string(), findings: z.array(z.string()), secrets: z.array(secretFindingSchema).optional() })
    .nullable(),
  /** Paths that the agent made and that were left out of the candidate. */
  leftOut: z.array(z.string()),
  startedAt: time,
  endedAt: time.nullable(),
});
export type AttemptView = z.infer<typeof attemptViewSchema>;

export const taskViewSchema = z.object({
  /** Unlike its id, this never passes to other work. */
  key: z.string(),
  id: z.string(),
  milestoneId: z.string(),
  title: z.string(),
  description: z.string(),
  complexity: z.enum(["simple", "complex"]),
  status: taskStatusSchema,
  attempts: z.number(),
  dependsOn: z.array(z.string()),
  expectedFiles: z.array(z.string()),
  changesTests: z.array(z.string()),
  criteria: z.array(z.string()),
  /** The commit as which it landed. */
  commit: z.string().nullable(),
  skipReason: z.string().nullable(),
  /** What was chosen for its next attempt, in place of the run's. */
  workflow: workflowSchema.nullable(),
  takenOverBy: z.object({ id: z.string(), name: z.string() }).nullable(),
  history: z.array(attemptViewSchema),
});
export type TaskView = z.infer<typeof taskViewSchema>;

export const milestoneViewSchema = z.object({
  id: z.string(),
  title: z.string(),
  done: z.boolean(),
  summary: z.object({ title: z.string(), text: z.string(), improvements: z.array(z.string()) }).nullable(),
});
export type MilestoneView = z.infer<typeof milestoneViewSchema>;

export const checkpointViewSchema = z.object({
  id: z.string(),
  type: checkpointTypeSchema,
  status: z.enum(["open", "closed"]),
  question: z.string(),
  /** Markdown: what happened. */
  context: z.string().nullable(),
  options: z.array(z.string()),
  recommendation: z.string(),
  /**
   * How to answer. `approval`: approve, or reject with a text. `choice`: answer with an option, a text or both.
   * `run_budget`: approve with a new budget. `organisation_budget` and `provider`: mend it in the organisation's
   * settings, then approve. `interview`: answer the run's `interview.questions` with `answers`, or approve to accept
   * every recommendation. `network`: answer with an option; only an admin may "Allow and retry".
   */
  form: z.enum([
    "approval",
    "taken_over",
    "choice",
    "run_budget",
    "organisation_budget",
    "provider",
    "network",
    "interview",
  ]),
  /** The key of the task that it is about, where it is about one. */
  taskKey: z.string().nullable(),
  /** What may be edited while it is open. */
  editable: z.array(z.enum(["criteria", "plan", "parts"])),
  /** The change that it is about, where it is about one. */
  commits: z.object({ from: z.string(), to: z.string() }).nullable(),
  /** Approvals so far. */
  votes: z.array(z.object({ userId: z.string(), name: z.string(), text: z.string().nullable(), at: time })),
  /** What approving this plan would change in the criteria. */
  criteriaChanges: criteriaChangesSchema.nullable(),
  /** Null while open. `by` is null when the engine closed it. */
  resolution: z.object({ summary: z.string(), text: z.string().nullable(), by: z.string().nullable() }).nullable(),
  openedAt: time,
  closedAt: time.nullable(),
});
export type CheckpointView = z.infer<typeof checkpointViewSchema>;

export const messageViewSchema = z.object({
  id: z.string(),
  from: z.enum(["user", "lead"]),
  text: z.string(),
  /** A person's name. Null for the lead. */
  author: z.string().nullable(),
  /** The engine wrote this in the lead's place, with no model. */
  automatic: z.boolean(),
  /** People's messages only. */
  status: messageStatusSchema.nullable(),
  at: time,
});
export type MessageView = z.infer<typeof messageViewSchema>;

export const deliverySchema = z.object({
  /** `waiting`: for approvals, at an open checkpoint. */
  status: z.enum(["waiting", "merging", "merged", "refused"]),
  /** What the run is merged into. */
  branch: z.string(),
  commit: z.string().nullable(),
  /** Why it was refused, and what can be done. */
  detail: z.string().nullable(),
});
export type DeliveryView = z.infer<typeof deliverySchema>;

export const runViewSchema = z.object({
  ...familyViewSchema.shape,
  id: z.string(),
  orgId: z.string(),
  project: z.object({ id: z.string(), name: z.string(), cloneUrl: z.string() }),
  title: z.string(),
  brief: z.string(),
  /** The model's replies are scripted, and nothing is billed. */
  demo: z.boolean(),
  status: runStatusSchema,
  reason: z.string().nullable(),
  stage: stageSchema,
  pause: z.enum(["now", "after_task"]).nullable(),
  /** When a run that waits on a provider will try again. */
  resumesAt: time.nullable(),
  autonomy: autonomySchema,
  workflow: workflowSchema,
  branch: z.string(),
  /** What it started from, and is merged into. Null: the default branch. */
  baseBranch: z.string().nullable(),
  baseCommit: z.string(),
  headCommit: z.string(),
  /** `estimated`: some requests ended without the provider's own count, or their model's price is not known. */
  usage: z.object({ tokens: z.number(), usd: z.number(), estimated: z.boolean() }),
  budget: z.object({ usd: z.number(), tokens: z.number().nullable() }),
  interface: z.string().nullable(),
  triage: triageViewSchema.nullable(),
  interview: interviewSchema.nullable(),
  criteria: z.array(criterionViewSchema),
  amendments: z.array(amendmentSchema),
  /** The fingerprints of the findings that people have allowed. */
  allowedSecrets: z.array(z.string()),
  /** How many approvals an approval needs, and the ids of the people whose approval counts. */
  approvals: z.object({ required: z.number(), eligible: z.array(z.string()) }),
  planVersion: z.number(),
  milestones: z.array(milestoneViewSchema),
  tasks: z.array(taskViewSchema),
  checkpoints: z.array(checkpointViewSchema),
  messages: z.array(messageViewSchema),
  delivery: deliverySchema.nullable(),
  startedBy: z.string(),
  createdAt: time,
  endedAt: time.nullable(),
  /** The log's last number when this view was read: stream from here to miss nothing. */
  lastSeq: z.number(),
});
export type RunView = z.infer<typeof runViewSchema>;

export const runSummarySchema = runViewSchema
  .pick({
    id: true,
    title: true,
    demo: true,
    status: true,
    reason: true,
    stage: true,
    usage: true,
    budget: true,
    delivery: true,
    startedBy: true,
    createdAt: true,
    endedAt: true,
  })
  .extend({
    project: z.object({ id: z.string(), name: z.string() }),
    verdicts: z.array(criterionViewSchema.shape.verdict),
    tasks: z.object({ finished: z.number(), total: z.number() }),
    parts: z.object({ delivered: z.number(), total: z.number() }).nullable(),
    /** `yours`: the reader can move it on. `waitsFor`: the names of all who can. `part`: the child run that asks. */
    openCheckpoints: z.array(
      checkpointViewSchema.extend({
        yours: z.boolean(),
        waitsFor: z.array(z.string()),
        part: z.object({ id: z.string(), name: z.string() }).nullable(),
      }),
    ),
  });
export type RunSummary = z.infer<typeof runSummarySchema>;
