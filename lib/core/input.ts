import type { CriteriaAnswer } from "@/lib/contracts/answers/criteria";
import type { SignalName } from "@/lib/contracts/crew";
import type { PlanChange, SecretFinding } from "@/lib/contracts/intake";
import type { Budget, CheckpointAnswer } from "@/lib/contracts/runs";
import type { HandIn } from "@/lib/contracts/take-over";
import type { Complexity, Workflow } from "@/lib/contracts/words";
import type { PartsCommand } from "./parts/commands";
import type { Delivered } from "./parts/letter";
import type { Candidate, Outcome } from "./phase";
import type { Person } from "./state";

/** What a person asks for. `decide` throws an `AppError` when the run cannot do it. */
export type Command =
  | { type: "run.start"; warnings?: string[] }
  | PartsCommand
  | { type: "run.pause"; by: Person; when: "now" | "after_task" }
  | { type: "run.resume"; by: Person }
  | { type: "run.cancel"; by: Person }
  | { type: "run.budget"; by: Person; budget: Budget }
  | { type: "run.merge"; by: Person; branch: string }
  | { type: "triage.overrule"; by: Person; complexity: Complexity }
  /** An edit names the checkpoint at which it was made, so that it cannot overwrite a newer version. */
  | { type: "criteria.edit"; by: Person; checkpointId: string; criteria: CriteriaAnswer }
  | { type: "plan.edit"; by: Person; checkpointId: string; plan: PlanChange }
  | { type: "task.workflow"; by: Person; taskId: string; workflow: Workflow }
  | { type: "task.review_now"; by: Person; taskId: string }
  | { type: "task.take_over"; by: Person; taskId: string }
  | { type: "task.add_fix"; by: Person; checkpointId: string }
  /** The candidate is one commit on `base`, where the branch left the run's history. */
  | ({ type: "task.hand_in"; taskId: string; base: string; candidate: Candidate; summary: string } & HandIn)
  | { type: "secret.allow"; by: Person; finding: SecretFinding }
  /** `comments`: the numbers of the review comments that `text` spells out. */
  | { type: "message.send"; by: Person; id: string; text: string; comments?: number[] }
  | { type: "checkpoint.answer"; by: Person; checkpointId: string; answer: CheckpointAnswer; comments?: number[] }
  /** Sends a finished run that is not merged back to work. */
  | { type: "run.reopen"; by: Person; text: string; comments?: number[] }
  /** An admin has changed the monthly budget, or a key. */
  | { type: "organisation.mend"; by: Person; what: "organisation_budget" | "provider" }
  /** The approval policy or the members have changed. */
  | { type: "approvals.recount" };

/** What a running phase tells the engine before it ends: its agent's own word, or its files once it stands still. */
export type Signal = { type: "said"; name: SignalName; text: string } | { type: "frozen"; commit: string };

export type TimerName = "provider" | "peer_review";

export type Input =
  | Command
  | { type: "phase.outcome"; phaseId: string; outcome: Outcome }
  | { type: "phase.signal"; phaseId: string; signal: Signal }
  | { type: "letter"; letter: Delivered }
  | { type: "timer.due"; name: TimerName };
