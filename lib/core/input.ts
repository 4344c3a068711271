import type { Budget, CheckpointAnswer } from "@/lib/contracts/runs";
import type { Outcome } from "./phase";
import type { Person } from "./state";

/** What a person asks for. `decide` throws an `AppError` when the run cannot do it. */
export type Command =
  | { type: "run.start" }
  | { type: "run.pause"; by: Person; when: "now" | "after_task" }
  | { type: "run.resume"; by: Person }
  | { type: "run.cancel"; by: Person }
  | { type: "run.budget"; by: Person; budget: Budget }
  | { type: "run.merge"; by: Person; branch: string }
  | { type: "message.send"; by: Person; id: string; text: string }
  | { type: "checkpoint.answer"; by: Person; checkpointId: string; answer: CheckpointAnswer };

export type TimerName = "provider";

export type Input =
  Command | { type: "phase.outcome"; phaseId: string; outcome: Outcome } | { type: "timer.due"; name: TimerName };
