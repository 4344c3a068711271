import type { Phase } from "../phase";
import type { Step } from "../step";

/** What a running phase tells the engine before it ends. */
export type Signal = { type: "progress"; text: string };

export function onSignal(step: Step, phaseId: string, signal: Signal): void {
  step.events.push({ type: "notice", text: signal.text, phaseId });
}

/** Stops or continues the phase's processes where they are. A queued phase reads the order when it starts. */
export function setFrozen(step: Step, phase: Phase, frozen: boolean): void {
  if (phase.frozen === frozen) return;
  phase.frozen = frozen;
  step.orders.push({ type: frozen ? "phase.freeze" : "phase.thaw", phaseId: phase.id });
}
