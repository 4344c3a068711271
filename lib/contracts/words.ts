import { z } from "zod";

export const vendorSchema = z.enum(["anthropic", "openai", "google"]);
export type Vendor = z.infer<typeof vendorSchema>;

export const VENDOR_NAMES: Record<Vendor, string> = { anthropic: "Anthropic", openai: "OpenAI", google: "Google" };
export const CLI_NAMES: Record<Vendor, string> = { anthropic: "Claude Code", openai: "Codex", google: "Gemini CLI" };

/** Weakest first. */
export const tierSchema = z.enum(["fast", "standard", "strong"]);
export type Tier = z.infer<typeof tierSchema>;

export const memberRoleSchema = z.enum(["owner", "admin", "member", "viewer"]);
export type MemberRole = z.infer<typeof memberRoleSchema>;

export const agentRoleSchema = z.enum([
  "triage",
  "gather",
  "criteria",
  "grouper",
  "decomposer",
  "planner",
  "lead",
  "executor",
  "pipeline", // any role of a pipeline
  "reviewer",
  "security",
  "tester",
  "proposer",
  "verifier",
  "breakdown",
  "crew",
  "peer_reviewer",
  "integrator",
  "probe", // a provider's test
]);
export type AgentRole = z.infer<typeof agentRoleSchema>;

export const autonomySchema = z.enum(["supervised", "standard", "full"]);
export type Autonomy = z.infer<typeof autonomySchema>;

export const workflowSchema = z.enum(["solo", "crew", "pipeline"]);
export type Workflow = z.infer<typeof workflowSchema>;

export const runStatusSchema = z.enum(["running", "waiting", "paused", "verified", "unverified", "cancelled"]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const ENDED_STATUSES: readonly RunStatus[] = ["verified", "unverified", "cancelled"];

export const stageSchema = z.enum(["triage", "interview", "criteria", "plan", "build", "verify", "done"]);
export type Stage = z.infer<typeof stageSchema>;

export const complexitySchema = z.enum(["trivial", "simple", "moderate", "complex", "very_complex"]);
export type Complexity = z.infer<typeof complexitySchema>;

/** What a check's result means for the run, once it is compared with the base. */
export const standingSchema = z.enum([
  "passes",
  "blocks",
  "inherited", // it fails only as the base does
  "not_proven", // nothing can be said either way, and nothing could on the base
  "cannot_run", // the environment lacks something
  "fails_on_head", // it now fails without the candidate too, where it once passed
]);
export type Standing = z.infer<typeof standingSchema>;

/** `project_checks`: a trivial run's one criterion, which says only that those still pass. */
export const decidedBySchema = z.enum(["command", "project_checks", "person"]);
export type DecidedBy = z.infer<typeof decidedBySchema>;

export const criterionKindSchema = z.enum(["success", "anti", "metric"]);
export type CriterionKind = z.infer<typeof criterionKindSchema>;

export const verdictSchema = z.enum(["pass", "fail", "inconclusive"]);
export type Verdict = z.infer<typeof verdictSchema>;

/** In the order in which they run, which is also the order in which to fix them. */
export const checkKindSchema = z.enum(["install", "types", "lint", "build", "test", "audit"]);
export type CheckKind = z.infer<typeof checkKindSchema>;

export const taskStatusSchema = z.enum(["pending", "active", "done", "skipped"]);
export type TaskStatus = z.infer<typeof taskStatusSchema>;

export const attemptStatusSchema = z.enum(["open", "merged", "failed", "blocked", "abandoned"]);
export type AttemptStatus = z.infer<typeof attemptStatusSchema>;

export const phaseKindSchema = z.enum([
  "triage",
  "gather",
  "criteria", // an agent writes the criteria
  "baseline", // the project's checks, or the criteria's, run on the base commit
  "plan",
  "lead",
  "execute",
  "role", // one try of one instance of a pipeline's role
  "apply", // roles' diffs are merged into their attempt's commit
  "preflight", // which vendors a crew can use
  "breakdown",
  "crew", // one agent of a crew
  "peer_review",
  "clarify", // the lead speaks to agents whose peers have concerns
  "combine", // git merges a crew's changes
  "integrate", // an agent resolves the conflicts of that merge
  "recheck", // an executor changed nothing: the task's criteria run on the head
  "review",
  "checks",
  "security",
  "merge",
  "tryout", // a web app is started, and a tester uses it
  "propose",
  "verify",
  "assess", // the verifier looks at the criteria that no command decides
  "group", // an agent groups a long brief's sections into parts
  "decompose", // an agent turns a complex brief into simpler ones
  "join", // a part that was stuck is merged with those that went on, and everything is checked
  "reverify", // a finished run is combined with the default branch, and checked again if that has moved
  "deliver", // the default branch moves
]);
export type PhaseKind = z.infer<typeof phaseKindSchema>;

export const checkpointTypeSchema = z.enum([
  "clarification",
  "criteria",
  "plan",
  "milestone",
  "approval",
  "decision",
  "confirmation",
  "budget",
  "environment",
  "stuck",
]);
export type CheckpointType = z.infer<typeof checkpointTypeSchema>;

export const messageStatusSchema = z.enum(["queued", "read", "answered", "applied"]);
export type MessageStatus = z.infer<typeof messageStatusSchema>;

export const deciderSchema = z.enum(["rule", "lead", "person"]);
export type Decider = z.infer<typeof deciderSchema>;

export const triggerSchema = z.enum([
  "start",
  "after_execute",
  "after_review",
  "after_checks",
  "after_propose",
  "after_replan",
  "message",
  "answer",
]);
export type Trigger = z.infer<typeof triggerSchema>;
