import type { SessionEvent } from "@/lib/contracts/events";
import type { StandaloneKind, StandaloneResult } from "@/lib/contracts/standalone";
import type { PhaseLease } from "@/lib/engine/leases";
import type { StandaloneAssignment, StandaloneOutcome } from "@/lib/engine/standalone/outcomes";

/** One standalone phase in one worker's hands. */
export interface StandaloneWork<Kind extends StandaloneKind> extends StandaloneAssignment<Kind> {
  lease: PhaseLease;
  /** Fires on an order to stop, on losing the lease, and when the worker drains. */
  signal: AbortSignal;
  emit(event: SessionEvent): void | Promise<void>;
  /** Shows a result while the phase is still running. */
  publish(result: StandaloneResult<Kind>): Promise<void>;
}

export type StandaloneRunner<Kind extends StandaloneKind> = (
  work: StandaloneWork<Kind>,
) => Promise<StandaloneOutcome<Kind>>;
