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

export const agentRoleSchema = z.enum(["criteria", "planner", "lead", "executor", "reviewer", "security", "proposer"]);
export type AgentRole = z.infer<typeof agentRoleSchema>;

export const autonomySchema = z.enum(["supervised", "standard", "full"]);
export type Autonomy = z.infer<typeof autonomySchema>;

export const workflowSchema = z.enum(["solo"]);
export type Workflow = z.infer<typeof workflowSchema>;

export const runStatusSchema = z.enum(["running", "waiting", "paused", "verified", "unverified", "cancelled"]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const ENDED_STATUSES: readonly RunStatus[] = ["verified", "unverified", "cancelled"];

export const stageSchema = z.enum(["criteria", "plan", "build", "verify", "done"]);
export type Stage = z.infer<typeof stageSchema>;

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
  "criteria", // an agent writes the criteria
  "baseline", // their checks run on the base commit
  "plan",
  "lead",
  "execute",
  "recheck", // an executor changed nothing: the task's criteria run on the head
  "review",
  "checks",
  "security",
  "merge",
  "propose",
  "verify",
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
