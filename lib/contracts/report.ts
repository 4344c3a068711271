import { z } from "zod";
import { amendmentSchema, secretFindingSchema } from "./intake";
import { changedFileSchema, evidenceViewSchema } from "./run-records";
import { criterionViewSchema } from "./runs";
import { runStatusSchema, vendorSchema } from "./words";

const time = z.iso.datetime();

export const secretAllowanceSchema = z.object({ fingerprint: z.string().min(1).max(200) });
export type SecretAllowance = z.infer<typeof secretAllowanceSchema>;

export const estimateSchema = z.object({
  /** What the whole run is likely to cost in dollars, `spent` included: set the budget against these. */
  low: z.number(),
  high: z.number(),
  spent: z.number(),
  /** The plan's unfinished tasks. */
  tasks: z.number(),
  basis: z.enum(["formula", "history"]),
  /** How the range was reached, to be shown as it is. */
  method: z.string(),
});
export type Estimate = z.infer<typeof estimateSchema>;

export const reportQuerySchema = z.object({ format: z.enum(["json", "markdown"]).optional() });

export const reportedCriterionSchema = criterionViewSchema
  .pick({ id: true, kind: true, text: true, decidedBy: true, command: true, target: true, confirmedBy: true })
  .extend({
    /**
     * About the report's commit. `guard`: it passes, and passed before any work. `confirmed`: on a person's word.
     * `unproven`: it has no clear result on that commit.
     */
    outcome: z.enum(["proven", "guard", "confirmed", "failed", "unproven"]),
    /** The outcome as a sentence, to be shown as it is. */
    statement: z.string(),
    /** Its check's result on the base, and on the report's commit. */
    before: evidenceViewSchema.nullable(),
    after: evidenceViewSchema.nullable(),
    /** A model's opinion, which proves nothing. */
    assessment: criterionViewSchema.shape.assessment,
    /** Its check was changed after it was locked. */
    amended: z.boolean(),
  });
export type ReportedCriterion = z.infer<typeof reportedCriterionSchema>;

export const reportedFileSchema = changedFileSchema.omit({ patch: true });
export type ReportedFile = z.infer<typeof reportedFileSchema>;

export const reportedTestSchema = reportedFileSchema.extend({
  /** What allowed a test of the base to change: the plan that named it, or people at the gate. */
  agreed: z.enum(["plan", "people"]).nullable(),
});
export type ReportedTest = z.infer<typeof reportedTestSchema>;

export const reportSchema = z.object({
  run: z.object({
    id: z.string(),
    title: z.string(),
    project: z.string(),
    status: runStatusSchema,
    demo: z.boolean(),
    branch: z.string(),
    baseCommit: z.string(),
    /** What the report is about: the head of the run's branch. */
    commit: z.string(),
    startedBy: z.string(),
  }),
  verified: z.boolean(),
  /** Begins with "Verified" or "Not verified", and says why. */
  headline: z.string(),
  brief: z.string(),
  criteria: z.array(reportedCriterionSchema),
  amendments: z.array(amendmentSchema),
  /** The project's own checks: the latest result of each on the report's commit. */
  checks: z.array(evidenceViewSchema),
  files: z.array(reportedFileSchema),
  tests: z.array(reportedTestSchema),
  /** Comments that the run added to silence a checker. */
  suppressions: z.array(z.object({ path: z.string(), line: z.number(), text: z.string() })),
  allowedSecrets: z.array(secretFindingSchema),
  /** Checks that fail as the base does. `failures` names the tests or diagnostics. */
  inherited: z.array(z.object({ evidence: evidenceViewSchema, failures: z.array(z.string()) })),
  /** Checks that failed and then passed, at any time in the run. */
  flaky: z.array(evidenceViewSchema),
  notProven: z.array(
    z.object({ about: z.enum(["criterion", "check", "task", "part"]), subject: z.string(), reason: z.string() }),
  ),
  /** From the last time that the app was started. */
  screenshots: z.array(z.object({ evidenceId: z.string(), index: z.number(), name: z.string(), commit: z.string() })),
  review: z.object({
    authors: z.array(vendorSchema),
    reviewers: z.array(vendorSchema),
    /** The merged tasks that their author's own vendor reviewed. */
    sameVendorTasks: z.array(z.string()),
    /** To be shown as it is. */
    statement: z.string(),
  }),
  cost: z.object({ usd: z.number(), tokens: z.number(), estimated: z.boolean(), budgetUsd: z.number() }),
  /** `elapsedMs` runs to the end, or to now. `workingMs` is the part of it in which some phase was running. */
  time: z.object({ startedAt: time, endedAt: time.nullable(), elapsedMs: z.number(), workingMs: z.number() }),
});
export type Report = z.infer<typeof reportSchema>;
