import type { StandaloneKind } from "@/lib/contracts/standalone";
import { createEventWriter } from "@/lib/engine/events/writer";
import type { PhaseLease } from "@/lib/engine/leases";
import { endStandalone, publishResult, readStandalone, type StandaloneOutcome } from "@/lib/engine/standalone/outcomes";
import { log } from "@/lib/platform/log";
import { buildOnRequest } from "../environment/build-on-request";
import { runPreview } from "../preview/run-preview";
import type { StandaloneRunner, StandaloneWork } from "./standalone-work";
import { testProvider } from "./test-provider";
import { timePhase } from "../observe-phase";

const RUNNERS: { [Kind in StandaloneKind]: StandaloneRunner<Kind> } = {
  provider_test: testProvider,
  environment: buildOnRequest,
  preview: runPreview,
};

const STOPPED: StandaloneOutcome = { state: "cancelled", summary: "It was stopped.", result: null };

/** A person started it and is watching, so one that is interrupted ends, and is not done again unasked. */
export async function runStandalone(lease: PhaseLease, stop: AbortController): Promise<void> {
  await endStandalone(lease, await perform(lease, stop));
}

async function perform(lease: PhaseLease, stop: AbortController): Promise<StandaloneOutcome> {
  const events = createEventWriter(lease, () => stop.abort());
  try {
    const assignment = await readStandalone(lease);
    if (!assignment) return STOPPED;
    await events.write({ type: "phase.started" });
    const publish = (result: object) => publishResult(lease, result);
    return await doWork({ ...assignment, lease, signal: stop.signal, emit: events.write, publish });
  } catch (error) {
    if (stop.signal.aborted) return STOPPED;
    log.error({ err: error, phaseId: lease.phaseId }, "A phase failed through a fault of ours");
    return { state: "failed", summary: error instanceof Error ? error.message : String(error), result: null };
  } finally {
    await events.flush();
  }
}

function doWork<Kind extends StandaloneKind>(work: StandaloneWork<Kind>): Promise<StandaloneOutcome<Kind>> {
  return timePhase(work.kind, () => RUNNERS[work.kind](work));
}
