import type { RunStatus } from "@/lib/contracts/words";
import { hasEnded, isPaused } from "../lookup";
import { familyStatusOf } from "../parts/status";
import type { RunState } from "../state";
import type { Step } from "../step";
import { oneLine } from "../text";

/** An unfinished run's status follows from what holds it, so it cannot go stale. */
export function statusOf(state: RunState): { status: RunStatus; reason: string | null } {
  const {
    run,
    checkpoints: [checkpoint],
  } = state;
  if (hasEnded(state)) return { status: run.status, reason: null };
  const inFamily = familyStatusOf(state);
  if (inFamily) return inFamily;
  if (isPaused(state)) return { status: "paused", reason: "Paused until someone resumes it." };
  if (checkpoint) return { status: "waiting", reason: oneLine(checkpoint.question, 300) };
  if (run.providerWait) return { status: "paused", reason: run.providerWait.reason };
  return { status: "running", reason: run.pause ? "It pauses after the current task." : null };
}

export function setStatus(step: Step, { status, reason }: { status: RunStatus; reason: string | null }): void {
  Object.assign(step.run, { status, reason });
  step.events.push({ type: "run.status", status, reason });
}

export function settleStatus(step: Step): void {
  const next = statusOf(step);
  if (next.status !== step.run.status || next.reason !== step.run.reason) setStatus(step, next);
}
