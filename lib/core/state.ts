import type { Target } from "@/lib/contracts/answers/criteria";
import type { Amendment, Interview, Triage } from "@/lib/contracts/intake";
import type { FixedPipeline } from "@/lib/contracts/pipelines";
import type { AskLead } from "@/lib/contracts/projects";
import type { CheckpointView, DeliveryView, MilestoneView, VendorChoice } from "@/lib/contracts/runs";
import type {
  Autonomy,
  CheckpointType,
  CriterionKind,
  DecidedBy,
  MessageStatus,
  RunStatus,
  Stage,
  Tier,
  Trigger,
  Vendor,
  Verdict,
  Workflow,
} from "@/lib/contracts/words";
import type { Family } from "./parts/family";
import type { Person } from "./person";
import type { Breaker, Phase, PlanRequest } from "./phase";
import type { Subject } from "./subject";
import type { Attempt, Task } from "./task";

export type { Person } from "./person";
export type { Attempt, AttemptStep, Failure, Setback, Task } from "./task";

/** What a decision needs of a run: never its history. Times are milliseconds since the epoch. */
export interface RunState {
  run: Run;
  criteria: Criterion[];
  /** Those of the current plan, in its order. */
  tasks: Task[];
  /** Open ones only. */
  attempts: Attempt[];
  /** Those that have not ended. */
  phases: Phase[];
  /** Open ones only. */
  checkpoints: Checkpoint[];
  /** People's, and not yet answered. */
  messages: Message[];
  /** Read at every decision, and never changed by one. */
  settings: Settings;
}

export interface Settings {
  /** Those for which the organisation has a key. */
  vendors: Vendor[];
  breakers: Breaker[];
  askLead: AskLead;
  lowestTier: Tier;
  /** The project follows a repository elsewhere, to which the run may be pushed. */
  hasUpstream: boolean;
  /** `eligible`: the ids of the present members whose approval the project's policy counts. */
  approvals: { required: number; eligible: string[] };
}

export interface Run extends Family {
  id: string;
  title: string;
  status: RunStatus;
  reason: string | null;
  stage: Stage;
  autonomy: Autonomy;
  workflow: Workflow;
  pipeline: FixedPipeline;
  vendors: VendorChoice;
  baseCommit: string;
  headCommit: string;
  budgetUsd: number;
  budgetTokens: number | null;
  triage: Triage | null;
  interview: Interview | null;
  amendments: Amendment[];
  /** What checks and code must agree on. */
  interface: string | null;
  planVersion: number;
  milestones: Milestone[];
  pause: "now" | "after_task" | null;
  providerWait: { until: number; reason: string } | null;
  delivery: Delivery | null;
  agenda: Agenda;
  counts: Counts;
  endedAt: number | null;
}

/** What the run still has to act on, and what it must remember meanwhile. */
export interface Agenda {
  /** A plan is wanted. It is made once no attempt is open. */
  planning: PlanRequest | null;
  /** People have yet to approve a plan, so the next one needs them whatever it changes. */
  approvalOwed: boolean;
  /** The tests that the first plan, or one that people approved, may change. */
  approvedTests: string[];
  /** The fingerprints of the findings of secrets that people have allowed. */
  allowedSecrets: string[];
  /** Refused hosts that people chose to go on without. */
  declinedHosts: string[];
  /** How much of the project's own checks passed on the base. */
  baseline: "all" | "some" | "nothing";
  /** What happened last, for a move that no attempt leads to. */
  trigger: Trigger;
  /** People answered the lead's checkpoint, and the lead has not decided since. */
  answerForLead: boolean;
  /** What the lead was last asked about, and why its answers to that were refused. */
  question: string | null;
  refusals: string[];
  /** What people said at checkpoints, oldest first. Every later role is told. */
  answers: { question: string; answer: string }[];
  /** The commit on which every check passed at verification. */
  checkedCommit: string | null;
  /** When the current spell of provider failures with no end named began. */
  providerFailingSince: number | null;
  /** When people last told the run to try its providers again. */
  triedAgainAt: number | null;
}

export interface Counts {
  /** The source of ids: the core has no randomness. */
  serial: number;
  /** Moves made. */
  cycle: number;
  /** How often the criteria went back to their author for a broken check, and for proving nothing. */
  brokenCriteria: number;
  vacuousCriteria: number;
  replans: number;
  verifyRounds: number;
  providerFailures: number;
}

export interface Milestone extends MilestoneView {
  /** How often the proposer has added work to it. */
  additions: number;
}

export interface Delivery extends DeliveryView {
  /** How often the default branch moved under it. */
  races: number;
}

export interface Criterion {
  id: string;
  position: number;
  kind: CriterionKind;
  text: string;
  decidedBy: DecidedBy;
  command: string | null;
  target: Target | null;
  verdict: Verdict | "pending";
  commit: string | null;
  before: Verdict | null;
  /** It has passed on the base or on a merged commit, so every later merge must keep it. */
  ratcheted: boolean;
  confirmedBy: string | null;
  assessment: { verdict: Verdict; finding: string; commit: string } | null;
}

export interface Checkpoint {
  id: string;
  type: CheckpointType;
  status: "open" | "closed";
  subject: Subject;
  question: string;
  context: string | null;
  options: string[];
  recommendation: string;
  commits: CheckpointView["commits"];
  votes: { by: Person; text: string | null; at: number }[];
  resolution: CheckpointView["resolution"];
  openedAt: number;
  closedAt: number | null;
}

export interface Message {
  id: string;
  from: "user" | "lead";
  author: Person | null;
  automatic: boolean;
  text: string;
  status: MessageStatus | null;
  /** The numbers of the review comments that it carries. */
  comments: number[];
  at: number;
}
