import type { PhaseKind } from "@/lib/contracts/words";
import { answersChat, isBeingTakenOver, isHeld, taskOf } from "../lookup";
import type { Phase, PhaseSpecs, Snapshot } from "../phase";
import type { Attempt } from "../state";
import { nextId, retire, type Step } from "../step";
import { oneLine } from "../text";
import { waitsForPeers } from "../workflows/peer-review/lookup";
import type { WantedAgent } from "./agent";
import { chooseAgent } from "./choose-vendor";

interface PhaseOptions {
  attempt?: Attempt;
  agent?: WantedAgent;
  snapshot?: Snapshot | null;
}

/** Every phase begins held. `releasePhases` queues it at the end of this decision, or once nothing holds the run. */
export function startPhase<Kind extends PhaseKind>(
  step: Step,
  kind: Kind,
  spec: PhaseSpecs[Kind],
  { attempt, agent, snapshot }: PhaseOptions = {},
): Phase<Kind> {
  const phase: Phase<Kind> = {
    id: nextId(step),
    kind,
    state: "held",
    frozen: false,
    spec,
    attemptId: attempt?.id ?? null,
    taskId: attempt ? taskOf(step, attempt).id : null,
    agent: agent ? chooseAgent(step, agent, attempt) : null,
    snapshot: snapshot ?? null,
    faults: 0,
    decisionId: kind === "lead" ? null : step.cause,
    summary: null,
    score: null,
    queuedAt: step.now,
    endedAt: null,
  };
  step.phases.push(phase);
  return phase;
}

export function releasePhases(step: Step): void {
  const held = isHeld(step);
  for (const phase of step.phases) {
    if (
      phase.state !== "held" ||
      (held && !answersChat(phase)) ||
      waitsForPeers(step, phase) ||
      isBeingTakenOver(step, phase)
    )
      continue;
    noteExecutor(step, phase);
    phase.state = "live";
    step.orders.push({ type: "phase.start", phaseId: phase.id, kind: phase.kind });
    step.events.push({ type: "phase.queued", phaseId: phase.id, kind: phase.kind, taskId: phase.taskId });
  }
}

function noteExecutor(step: Step, { agent, attemptId }: Phase): void {
  const attempt = step.attempts.find(({ id }) => id === attemptId);
  if (attempt && agent?.role === "executor") attempt.vendor = agent.vendor;
}

/** Asks the worker to snapshot the session and hand the phase back. It may still finish first. */
export function stopPhase(step: Step, phase: Phase): void {
  if (phase.state !== "live") return;
  phase.state = "stopping";
  step.orders.push({ type: "phase.stop", phaseId: phase.id });
}

export function holdPhase(step: Step, phase: Phase): void {
  phase.state = "held";
  step.events.push({ type: "phase.held", phaseId: phase.id });
}

export function endPhase(step: Step, phase: Phase, state: "passed" | "failed" | "cancelled", summary: string): void {
  Object.assign(phase, { state, summary: oneLine(summary, 300), endedAt: step.now });
  retire(phase, step.phases, step.history.phases);
  step.events.push({ type: "phase.ended", phaseId: phase.id, summary: oneLine(summary, 300) });
}

/** Whatever these phases would bring back is no longer wanted. */
export function cancelPhases(step: Step, which: (phase: Phase) => boolean, why: string): void {
  for (const phase of step.phases.filter(which)) {
    stopPhase(step, phase);
    endPhase(step, phase, "cancelled", why);
  }
}
