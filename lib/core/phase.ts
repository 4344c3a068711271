import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { GatherAnswer } from "@/lib/contracts/answers/gather";
import type { LeadAnswer } from "@/lib/contracts/answers/lead";
import type { PlannerAnswer } from "@/lib/contracts/answers/planner";
import type { ProposerAnswer } from "@/lib/contracts/answers/proposer";
import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import type { TesterAnswer } from "@/lib/contracts/answers/tester";
import type { TriageAnswer } from "@/lib/contracts/answers/triage";
import type { VerifierAnswer } from "@/lib/contracts/answers/verifier";
import type { SecretFinding } from "@/lib/contracts/intake";
import type { Denial } from "@/lib/contracts/network";
import type { CheckKind, PhaseKind, Standing, Trigger, Vendor, Verdict } from "@/lib/contracts/words";
import type { PartPhaseResults, PartPhaseSpecs } from "./parts/family";
import type { PhaseAgent } from "./phases/agent";
import type { Candidate, Snapshot } from "./work-done";
import type { CrewResults, CrewSpecs } from "./workflows/crew/state";
import type { PeerReviewResults, PeerReviewSpecs } from "./workflows/peer-review/state";
import type { ApplySpec, Merge, RoleResult, RoleSpec } from "./workflows/pipeline/state";

export interface Phase<Kind extends PhaseKind = PhaseKind> {
  id: string;
  kind: Kind;
  /** `live`: queued or running. `held`: no worker has it, and it goes on when nothing holds the run. */
  state: "held" | "live" | "stopping" | "passed" | "failed" | "cancelled";
  /** Its processes are to stand still, for a peer review. */
  frozen: boolean;
  spec: PhaseSpecs[Kind];
  attemptId: string | null;
  taskId: string | null;
  /** Null for a phase that calls no model. */
  agent: PhaseAgent | null;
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

export type { Candidate, Snapshot };

export interface CheckResult {
  kind: CheckKind | "criterion" | "app";
  criterionId: string | null;
  command: string;
  /** Empty for the root. */
  directory: string;
  commit: string;
  /** Null when it was stopped at its time limit. */
  exitCode: number | null;
  output: string;
  durationMs: number;
  verdict: Verdict;
  /** A metric's number. */
  value: number | null;
  report: CheckReport | null;
  standing: Standing;
  /** Why it stands as it does, in words for people and executors: the new failures by name, or what is missing. */
  note: string | null;
  /** It failed, and passed when run once more. */
  flaky: boolean;
  /** How a criterion's check failed through a fault of its own, in words that are the same each time it does. */
  ownFault: string | null;
  /** Blobs in the project's repository. */
  screenshots: { name: string; blob: string }[];
  /** The versions that its session had, by the tool's name. None where no session ran it. */
  toolchains?: Record<string, string>;
  /** Playwright's, from a check that failed. Blobs too. */
  traces?: { name: string; blob: string }[];
}

/** What a check's output says one by one, where its tool says that. */
export interface CheckReport {
  /** By name. Null when it is no test runner's output. */
  tests: { passed: string[]; failed: string[]; skipped: string[] } | null;
  /** Without line numbers, and repeated as often as they occur. Null when they cannot be told apart. */
  diagnostics: string[] | null;
  /** Why the check could not run at all. */
  obstacle?: Obstacle;
  /** It was not run: it needs Docker, and people left it out. */
  leftOut?: true;
}

export interface Obstacle {
  /** `machine`: a tool or a service that no change to the repository could supply. `limit`: one of its session's. */
  cause: "machine" | "program" | "install" | "start" | "watch" | "limit";
  /** A sentence that says what is missing. */
  detail: string;
}

/** A test of the base that a candidate has made vanish, skip, or pass only as edited. */
export interface WeakenedTest {
  /** A sentence that names the test. */
  finding: string;
  /** The changed files that are to blame, by their names on the base. */
  paths: string[];
}

export interface PlanRequest {
  purpose: "first" | "replan" | "refresh";
  reason: string;
  directions: string[];
  failedApproaches: string[];
  /** The id of the task whose failure is the only reason for it. */
  failedTask?: string;
  /** Word for word. */
  findings: string[];
  /** The numbers of the review comments among the directions. */
  comments: number[];
}

/** What each kind of phase is asked to do. */
export interface PhaseSpecs extends CrewSpecs, PeerReviewSpecs, PartPhaseSpecs {
  triage: Record<string, never>;
  gather: { round: number };
  criteria: { feedback: string | null };
  /** Either the project's own checks, or these criteria. */
  baseline: { projectChecks: boolean; criteria: string[] };
  plan: PlanRequest;
  lead: { trigger: Trigger; taskId: string | null; suggestion: LeadAnswer; messageIds: string[] };
  /** `from` holds the files to start with. `why` is what a continued session is told. */
  execute: { from: string; why: "begin" | "turn_limit" | "guidance" | "conflict" | "findings"; conflicts: string[] };
  role: RoleSpec;
  apply: ApplySpec;
  recheck: { commit: string; criteria: string[] };
  review: { candidate: string };
  checks: { candidate: string; head: string; criteria: string[] };
  security: { candidate: string };
  merge: { commit: string; expectedHead: string };
  tryout: { milestoneId: string; commit: string };
  propose: { milestoneId: string };
  assess: { commit: string; criteria: string[] };
  verify: { commit: string; criteria: string[] };
  reverify: { commit: string; criteria: string[] };
  deliver: { commit: string; expectedHead: string | null };
}

/** What each kind of phase brings back. */
export interface PhaseResults extends CrewResults, PeerReviewResults, PartPhaseResults<CheckResult> {
  triage: TriageAnswer;
  gather: GatherAnswer;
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
  role: RoleResult;
  apply: Merge;
  recheck: { checks: CheckResult[] };
  review: ReviewAnswer;
  /** `commit` is the candidate on top of the head; after a conflict it holds git's markers. A secret that is not allowed ends it before any check. */
  checks: {
    commit: string;
    conflicts: string[];
    secrets: SecretFinding[];
    checks: CheckResult[];
    weakened: WeakenedTest[];
  };
  security: ReviewAnswer;
  merge: { commit: string };
  /** Both are empty when the project is no web app. */
  tryout: { checks: CheckResult[]; tester: TesterAnswer | null };
  propose: ProposerAnswer;
  assess: VerifierAnswer;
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

/** A key's latest trouble. Until `until` the breaker is open, and no session of any run starts with that key. */
export interface Breaker extends ProviderTrouble {
  at: number;
  until: number;
  /** How often it has opened since the provider last answered. */
  failures: number;
}

/** Why a phase came back without a result. None of these spends an attempt. */
export type Interruption =
  | ({ type: "provider" } & ProviderTrouble)
  | { type: "budget"; scope: "run" | "organisation"; spent: "usd" | "tokens"; limit: number }
  | { type: "network"; denials: Denial[]; detail: string }
  /** The project's environment could not be built, or a service would not start. `detail` is Markdown. */
  | { type: "environment"; summary: string; detail: string; denials: Denial[] }
  /** A role gave no valid answer, re-asks included. */
  | { type: "unreadable"; detail: string }
  | { type: "ours"; detail: string }
  /** On the run's order, for a worker's drain, or through a database outage. */
  | { type: "stopped" };

export type Outcome<Kind extends PhaseKind = PhaseKind> =
  | { type: "finished"; result: PhaseResults[Kind] }
  | { type: "interrupted"; interruption: Interruption; snapshot: Snapshot | null };
