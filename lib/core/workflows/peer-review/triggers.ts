import type { ReviewTrigger } from "@/lib/contracts/crew";
import { AppError } from "@/lib/contracts/errors";
import { mustBeInPlan, openAttemptOf } from "../../lookup";
import type { Attempt, Person } from "../../state";
import { recordCommand, type Step } from "../../step";
import { buildersOf, openCycleOf } from "./lookup";

/** Past this many cycles in one attempt, only people and the end of the work start another. */
export const MAX_CYCLES = 20;

export function hasCyclesLeft({ peerReviews }: Attempt): boolean {
  return (peerReviews.cycles.at(-1)?.number ?? 0) < MAX_CYCLES;
}

/** It joins a cycle whose reviewers have not begun. A person's joins any: nothing has changed since the freeze. */
export function askForPeerReview(attempt: Attempt, trigger: ReviewTrigger): void {
  const cycle = openCycleOf(attempt);
  const joins = cycle && (cycle.stage === "freezing" || trigger.cause === "person");
  const { triggers } = joins ? cycle : attempt.peerReviews;
  const same = triggers.find(({ cause, seat }) => cause === trigger.cause && seat === trigger.seat);
  if (same) same.text = trigger.text;
  else triggers.push(trigger);
}

export function reviewNow(step: Step, by: Person, taskId: string): void {
  const task = mustBeInPlan(step, taskId);
  const attempt = openAttemptOf(step, task);
  if (!attempt || buildersOf(step, attempt).length === 0)
    throw new AppError("conflict", `No agent is building ${task.id} now, so there is no work in progress to review.`);
  recordCommand(step, by, `Review ${task.id} now`);
  askForPeerReview(attempt, { cause: "person", seat: null, text: by.name });
}
