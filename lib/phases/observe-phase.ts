import type { PhaseLease } from "@/lib/engine/leases";
import { log, withLogContext } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";

/** Puts the phase's ids on every line that is logged while a worker has it. */
export function observePhase(
  { orgId, runId, phaseId }: PhaseLease & { runId?: string },
  work: () => Promise<void>,
): Promise<void> {
  return withLogContext({ orgId, runId, phaseId }, work);
}

export async function timePhase<Result>(kind: string, work: () => Promise<Result>): Promise<Result> {
  const stopTimer = metrics().phaseSeconds.startTimer({ kind });
  log.info({ kind }, "Work on a phase began");
  try {
    return await work();
  } finally {
    log.info({ kind, durationMs: Math.round(stopTimer() * 1000) }, "Work on a phase ended");
  }
}
