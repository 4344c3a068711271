import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { LeadAnswer } from "@/lib/contracts/answers/lead";
import type { PlannerAnswer } from "@/lib/contracts/answers/planner";
import type { ProposerAnswer } from "@/lib/contracts/answers/proposer";
import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import type { AgentRole, CheckKind, PhaseKind, Tier, Trigger, Vendor, Verdict } from "@/lib/contracts/words";

export interface Phase<Kind extends PhaseKind = PhaseKind> {
  id: string;
  kind: Kind;
  /** `live`: queued or running. `held`: no worker has it, and it goes on when nothing holds the run. */
  state: "held" | "live" | "stopping" | "passed" | "failed" | "cancelled";
  spec: PhaseSpecs[Kind];
  attemptId: string | null;
  taskId: string | null;
  /** Null for a phase that calls no model. */
  agent: { role: AgentRole; tier: Tier; vendor: Vendor } | null;
  /** Where an interrupted session stopped. */
  snapshot: Snapshot | null;
  /** Our own failures in a row. */
  faults: number;
  decisionId: string | null;
  summary: string | null;
  score: number | null;
  queuedAt: number;
  endedAt: number | null;
}

/** Enough for any worker to continue a session. Both parts are objects in the project's repository. */
export interface Snapshot {
  /** The workspace's files. Null for a role that cannot change them. */
  commit: string | null;
  conversation: { vendor: Vendor; resumeId: string; blob: string } | null;
}

/** One commit on top of its attempt's base. */
export interface Candidate {
  commit: string;
  tree: string;
  files: string[];
  leftOut: string[];
}

export interface CheckResult {
  kind: CheckKind | "criterion";
  criterionId: string | null;
  command: string;
  commit: string;
  /** Null when it was stopped at its time limit. */
  exitCode: number | null;
  output: string;
  durationMs: number;
  verdict: Verdict;
  /** A metric's number. */
  value: number | null;
}

export interface PlanRequest {
  purpose: "first" | "replan" | "refresh";
  reason: string;
  directions: string[];
  failedApproaches: string[];
  /** Word for word. */
  findings: string[];
}

/** What each kind of phase is asked to do. */
export interface PhaseSpecs {
  criteria: { feedback: string | null };
  baseline: { criteria: string[] };
  plan: PlanRequest;
  lead: { trigger: Trigger; taskId: string | null; suggestion: LeadAnswer; messageIds: string[] };
  /** `from` holds the files to start with. `why` is what a continued session is told. */
  execute: { from: string; why: "begin" | "turn_limit" | "guidance" | "conflict"; conflicts: string[] };
  recheck: { commit: string; criteria: string[] };
  review: { candidate: string };
  checks: { candidate: string; head: string; criteria: string[] };
  security: { candidate: string };
  merge: { commit: string; expectedHead: string };
  propose: { milestoneId: string };
  verify: { commit: string; criteria: string[] };
  reverify: { commit: string; criteria: string[] };
  deliver: { commit: string; expectedHead: string | null };
}

/** What each kind of phase brings back. */
export interface PhaseResults {
  criteria: CriteriaAnswer;
  baseline: { checks: CheckResult[] };
  /** `existingFiles`: those that the plan expects to touch and that exist at the head. */
  plan: { answer: PlannerAnswer; existingFiles: string[]; emptyRepository: boolean };
  lead: LeadAnswer;
  execute: {
    /** `gave_up`: the CLI stopped with an error of the work's own, such as a full context. */
    ending: { type: "answered"; answer: ExecutorAnswer } | { type: "limit" | "gave_up"; detail: string };
    candidate: Candidate;
    /** Whether the files differ from those that this phase started with. */
    progressed: boolean;
    /** How many entries of the task's guidance the session was given. */
    guidanceRead: number;
    snapshot: Snapshot;
  };
  recheck: { checks: CheckResult[] };
  review: ReviewAnswer;
  /** `commit` is the candidate on top of the head; after a conflict it holds git's markers. */
  checks: { commit: string; conflicts: string[]; checks: CheckResult[] };
  security: ReviewAnswer;
  merge: { commit: string };
  propose: ProposerAnswer;
  verify: { checks: CheckResult[] };
  /** `commit` is what the default branch should become. No check runs when that is the run's own head. */
  reverify: { branchHead: string | null; commit: string; conflicts: string[]; checks: CheckResult[] };
  deliver: { moved: boolean };
}

export interface ProviderTrouble {
  cause: "rate_limit" | "outage" | "no_credit" | "bad_key" | "refused";
  vendor: Vendor;
  /** The provider's own words, with secrets redacted. */
  detail: string;
  /** Only when the provider named a time. */
  retryAt: number | null;
}

/** Why a phase came back without a result. None of these spends an attempt. */
export type Interruption =
  | ({ type: "provider" } & ProviderTrouble)
  | { type: "budget"; scope: "run" | "organisation"; spent: "usd" | "tokens"; limit: number }
  /** A role gave no valid answer, re-asks included. */
  | { type: "unreadable"; detail: string }
  | { type: "ours"; detail: string }
  /** On the run's order, for a worker's drain, or through a database outage. */
  | { type: "stopped" };

export type Outcome<Kind extends PhaseKind = PhaseKind> =
  | { type: "finished"; result: PhaseResults[Kind] }
  | { type: "interrupted"; interruption: Interruption; snapshot: Snapshot | null };
