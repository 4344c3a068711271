import type { SecretFinding } from "@/lib/contracts/intake";
import type { HandIn } from "@/lib/contracts/take-over";
import type { AttemptStatus, TaskStatus, Tier, Trigger, Vendor, Workflow } from "@/lib/contracts/words";
import type { Person } from "./person";
import type { Candidate, Snapshot } from "./work-done";
import type { Crew } from "./workflows/crew/state";
import type { PeerReviews } from "./workflows/peer-review/state";
import type { Board, StoppedBoard } from "./workflows/pipeline/state";

export interface Task {
  /** Ours. A planner may give its `id` to different work later; history follows the key. */
  key: string;
  id: string;
  position: number;
  milestoneId: string;
  title: string;
  description: string;
  complexity: "simple" | "complex";
  dependsOn: string[];
  expectedFiles: string[];
  /** Those of `expectedFiles` that exist at the run's head. */
  existingFiles: string[];
  changesTests: string[];
  /** Existing tests whose change people agreed to at this task's gate. */
  agreedTests: string[];
  criteria: string[];
  /** `dropped`: a replan left it out. */
  status: TaskStatus | "dropped";
  attempts: number;
  /** The ladder: what has failed since the task was last planned, oldest first. */
  failures: Failure[];
  blockedAnswers: number;
  /** The vendors whose work is in its files, the latest last. */
  authors: Vendor[];
  /** Why it is active with no open attempt. */
  setback: Setback | null;
  /** The smaller piece of `description` that is now asked for. */
  narrowedTo: string | null;
  /** From the lead and from people, for every later session of the task. */
  guidance: string[];
  /** What earlier attempts left, for the next to start from. `alongside`: other agents' files, not yet combined. */
  work: { base: string; commit: string; alongside?: string[]; stopped?: StoppedBoard } | null;
  commit: string | null;
  skipReason: string | null;
  /** No agent works on a task that a person has. */
  takenOverBy: Person | null;
  workflowChoice: { workflow: Workflow; by: "person" | "lead" } | null;
}

export type Setback =
  | { kind: "failed"; trigger: Trigger }
  /** Nothing was changed, and the task's criteria pass as things are. */
  | { kind: "already_met" }
  | { kind: "question"; text: string }
  /** People were asked. Once they have answered, the task simply goes on. */
  | { kind: "blocked" };

export interface Failure {
  attempt: number;
  source: "executor" | "review" | "security" | "checks";
  summary: string;
  /** Word for word: the reviewer's findings, or the checks' output. */
  findings: string[];
  tier: Tier;
  commit: string | null;
  tree: string | null;
  files: string[];
  /** A reviewer of this attempt raised one. */
  securityConcern: boolean;
  /** The one thing that failed was a criterion's check, inside its own file. */
  checkFault?: { criterionId: string; fault: string };
}

/** A step in the past tense waits: for a move (`executed`, `reviewed`) or for the turn to merge (`cleared`, `unchanged`). */
export type AttemptStep =
  | "execute"
  | "executed"
  | "review"
  | "reviewed"
  | "cleared"
  | "checks"
  | "test_approval"
  | "security"
  | "merge"
  | "unchanged"
  | "recheck";

export interface Attempt {
  id: string;
  taskKey: string;
  number: number;
  status: AttemptStatus;
  step: AttemptStep;
  baseCommit: string;
  tier: Tier;
  vendor: Vendor | null;
  /** Whether other tasks may run beside it. */
  parallel: boolean;
  workflow: Workflow;
  /** The solo workflow's own state. */
  solo: {
    maxTurns: number;
    /** The lead's words for this attempt alone. */
    advice: string | null;
    continuations: number;
    /** Where the last session stopped. */
    snapshot: Snapshot | null;
  };
  /** The pipeline workflow's own state. */
  board: Board | null;
  crew: Crew | null;
  peerReviews: PeerReviews;
  candidate: Candidate | null;
  handIn: HandIn | null;
  /** The executor's own account of the candidate: a claim, never evidence. */
  summary: string | null;
  changedTests: { path: string; why: string }[];
  securityConcerns: string[];
  conflicts: number;
  /** The commit that passed the checks, and the criteria that passed on it. */
  landing: { commit: string; criteria: string[] } | null;
  failure: { summary: string; findings: string[]; secrets?: SecretFinding[] } | null;
  startedAt: number;
  endedAt: number | null;
}
