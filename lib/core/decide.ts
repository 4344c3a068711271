import type { EngineEvent } from "@/lib/contracts/events";
import { onCommand } from "./control/commands";
import { settleStatus } from "./control/status";
import type { Input } from "./input";
import { steer } from "./lead/steer";
import { hasEnded } from "./lookup";
import { onLetter } from "./parts/read-letters";
import { steerParent } from "./parts/steer-parent";
import { returnTurnIfStuck } from "./parts/turn";
import { writeLetters } from "./parts/write-letters";
import { releasePhases } from "./phases/lifecycle";
import { onOutcome } from "./phases/outcomes";
import { onSignal } from "./phases/signals";
import { copyOf } from "./plain-data";
import { replaceMissingVendors } from "./recovery/failover";
import { onProviderTimer } from "./recovery/provider";
import type { RunState } from "./state";
import { beginStep, type History, type Order, type Step } from "./step";
import { finishIfProven } from "./verification/verify";
import { steerWork } from "./workflows/steer-work";

export interface Transition {
  state: RunState;
  history: History;
  events: EngineEvent[];
  orders: Order[];
}

/** Every rule of a run, with no I/O, clock or randomness. Throws an `AppError` for a command that the run cannot take. */
export function decide(state: RunState, input: Input, now: number): Transition {
  const step = beginStep(copyOf(state), now);
  takeIn(step, copyOf(input));
  moveOn(step);
  writeLetters(state, step, input);
  const { run, criteria, tasks, attempts, phases, checkpoints, messages, settings, history, events, orders } = step;
  return {
    state: { run, criteria, tasks, attempts, phases, checkpoints, messages, settings },
    history,
    events,
    orders,
  };
}

function takeIn(step: Step, input: Input): void {
  if (input.type === "phase.outcome") onOutcome(step, input.phaseId, input.outcome);
  else if (input.type === "phase.signal") onSignal(step, input.phaseId, input.signal);
  else if (input.type === "timer.due") onProviderTimer(step);
  else if (input.type === "letter") onLetter(step, input.letter);
  else onCommand(step, input);
}

/** Looks only at the state, never at the input: whatever has become possible happens, however the run got here. */
function moveOn(step: Step): void {
  if (!hasEnded(step)) (step.run.manifest ? steerParent : steer)(step);
  finishIfProven(step);
  steerWork(step);
  returnTurnIfStuck(step);
  replaceMissingVendors(step);
  releasePhases(step);
  settleStatus(step);
}
