import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "@/lib/core/phase";
import { shorten } from "@/lib/core/text";
import { readAssignment } from "@/lib/engine/assignment";
import { createEventWriter } from "@/lib/engine/events/writer";
import { claimPhase, type Lease, recordOutcome } from "@/lib/engine/leases";
import { repositoryOf } from "@/lib/git/repository";
import { log } from "@/lib/platform/log";
import { interrupted } from "./consult";
import { EnvironmentProblem } from "./environment/problem";
import { keepLease, type KeptLease } from "./keep-lease";
import { mindingRefusals } from "./network";
import { doWork } from "./runners";
import { runStandalone } from "./standalone/run-standalone";

const RETRY_DELAYS_MS = [250, 1000, 2000, 4000, 8000];

/** Claims a phase, does it under a lease, and records how it ended. `drain` hands it back with a snapshot. */
export async function runPhase(phaseId: string, drain: AbortSignal): Promise<void> {
  const lease = drain.aborted ? null : await claimPhase(phaseId);
  if (!lease) return;

  const kept = keepLease(lease, drain);
  try {
    if (lease.runId !== undefined) await report(lease, await perform(lease, kept));
    else await runStandalone(lease, kept.stop);
  } finally {
    kept.release();
  }
}

async function perform(lease: Lease, { stop, onFreeze }: KeptLease): Promise<Outcome> {
  const events = createEventWriter(lease, () => stop.abort());
  try {
    const assignment = await readAssignment(lease);
    if (assignment?.phase.state !== "live" || assignment.phase.frozen) return interrupted({ type: "stopped" });

    await events.write({ type: "phase.started" });
    const repository = repositoryOf(lease.orgId, assignment.project.id);
    return await mindingRefusals(
      { ...assignment, lease, repository, signal: stop.signal, emit: events.write, onFreeze },
      doWork,
    );
  } catch (error) {
    if (error instanceof EnvironmentProblem) return interrupted(error.trouble);
    if (!stop.signal.aborted) return ourFailure(lease, error);
    if (error instanceof Error && error.name !== "AbortError")
      log.warn({ err: error, phaseId: lease.phaseId }, "A phase stopped without a snapshot");
    return interrupted({ type: "stopped" });
  } finally {
    await events.flush();
  }
}

function ourFailure({ runId, phaseId }: Lease, error: unknown): Outcome {
  log.error({ err: error, runId, phaseId }, "A phase failed through a fault of ours");
  return interrupted({ type: "ours", detail: shorten(error instanceof Error ? error.message : String(error), 500) });
}

/** An outcome may have cost money, so it outlasts a short outage. After a long one, the lease runs out instead. */
async function report(lease: Lease, outcome: Outcome): Promise<void> {
  for (let tries = 0; ; tries += 1) {
    try {
      await recordOutcome(lease, outcome);
      return;
    } catch (error) {
      const delay = RETRY_DELAYS_MS[tries];
      if (delay === undefined) return void (await recordOutcome(lease, ourFailure(lease, error)));
      await sleep(delay);
    }
  }
}
