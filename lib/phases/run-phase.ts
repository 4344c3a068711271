import type { Outcome } from "@/lib/core/phase";
import { shorten } from "@/lib/core/text";
import { readAssignment } from "@/lib/engine/assignment";
import { createEventWriter } from "@/lib/engine/events/writer";
import { claimPhase, type Lease, recordOutcome } from "@/lib/engine/leases";
import { repositoryOf } from "@/lib/git/repository";
import { outlastOutage, watchForOutage } from "@/lib/platform/database/outage";
import { findFullDisk, FullDisk } from "@/lib/platform/full-disk";
import { log } from "@/lib/platform/log";
import { interrupted } from "./consult";
import { EnvironmentProblem } from "./environment/problem";
import { keepLease, type KeptLease } from "./keep-lease";
import { mindingRefusals } from "./network";
import { observePhase } from "./observe-phase";
import { doWork } from "./runners";
import { runStandalone } from "./standalone/run-standalone";
import { claimInTurn } from "@/lib/engine/turns";
import type { Lane } from "@/lib/platform/queue";

/** Claims a phase, does it under a lease, and records how it ended. `drain` hands it back with a snapshot. */
export async function runPhase(job: { lane: Lane; phaseId: string }, drain: AbortSignal): Promise<void> {
  const lease = drain.aborted || (await findFullDisk()) ? null : await claimInTurn(job, claimPhase);
  if (!lease) return;

  const kept = keepLease(lease, drain);
  await observePhase(lease, async () => {
    if (lease.runId === undefined) return runStandalone(lease, kept.stop);
    const wasAway = watchForOutage();
    const outcome = await perform(lease, kept);
    const fullDisk = drain.reason instanceof FullDisk ? drain.reason : await findFullDisk();
    await report(lease, inLightOf(outcome, fullDisk, wasAway()));
  }).finally(kept.release);
}

/** What was found on a full disk says nothing about the work, and a database's outage is no phase's fault. */
function inLightOf(outcome: Outcome, fullDisk: FullDisk | null, databaseWasAway: boolean): Outcome {
  const snapshot = outcome.type === "interrupted" ? outcome.snapshot : null;
  // It counts as a fault, since the phase itself may be what fills the disk each time.
  if (fullDisk) return interrupted({ type: "ours", detail: fullDisk.message }, snapshot);
  const failed = outcome.type === "interrupted" && outcome.interruption.type === "ours";
  return failed && databaseWasAway ? interrupted({ type: "stopped" }, snapshot) : outcome;
}

async function perform(lease: Lease, { stop, onFreeze }: KeptLease): Promise<Outcome> {
  const events = createEventWriter(lease, () => stop.abort());
  try {
    const assignment = await readAssignment(lease);
    if (assignment?.phase.state !== "live" || assignment.phase.frozen) return interrupted({ type: "stopped" });

    await events.write({ type: "phase.started" });
    const repository = repositoryOf(lease.orgId, assignment.project.id);
    const work = { ...assignment, lease, repository, signal: stop.signal, emit: events.write, onFreeze };
    return await mindingRefusals(work, doWork);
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

/** An outcome may have cost money, so it outlasts an outage. After a very long one, the lease runs out instead. */
async function report(lease: Lease, outcome: Outcome): Promise<void> {
  await outlastOutage(() => recordOutcome(lease, outcome)).catch((error: unknown) =>
    recordOutcome(lease, ourFailure(lease, error)),
  );
}
