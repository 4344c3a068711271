import type { Step } from "../step";
import { steerCrew } from "./crew/steer";
import { advanceCycle, beginCycleIfDue, holdBuilders } from "./peer-review/cycle";

/** Moves on every crew and every peer review. It ends no attempt, so it leaves the lead nothing new to decide. */
export function steerWork(step: Step): void {
  for (const attempt of step.attempts) {
    advanceCycle(step, attempt);
    steerCrew(step, attempt);
    beginCycleIfDue(step, attempt);
  }
  // Afterwards, since one attempt's question to people holds the others' reviews too.
  for (const attempt of step.attempts) holdBuilders(step, attempt);

  const times = step.attempts.flatMap(({ crew, candidate }) => (candidate ? [] : (crew?.reviewAt ?? [])));
  if (times.length > 0) step.orders.push({ type: "timer.set", name: "peer_review", at: Math.min(...times) });
}
