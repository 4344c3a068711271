import { answersChat, waitsForTurn } from "../lookup";
import type { RunState } from "../state";
import type { Step } from "../step";

export function isStuck({ checkpoints }: RunState): boolean {
  return checkpoints.some(({ type }) => type === "stuck");
}

/** The child itself gives the turn back, and only once it stands still: so two parts can never work at once. */
export function returnTurnIfStuck(step: Step): void {
  const { parent } = step.run;
  const atWork = step.phases.some((phase) => phase.state !== "held" && !answersChat(phase));
  if (parent && isStuck(step) && !atWork && !waitsForTurn(step)) parent.turnsReturned = parent.turns;
}
