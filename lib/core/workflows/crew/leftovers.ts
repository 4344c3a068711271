import { attemptOf, taskOf } from "../../lookup";
import type { Phase, PhaseResults } from "../../phase";
import { endPhase, startPhase } from "../../phases/lifecycle";
import type { Attempt, Task } from "../../state";
import type { Step } from "../../step";
import { listed } from "../../text";

/** A crew that was set aside leaves each agent's files apart. No workflow begins before they are one commit. */
export function leftoversOf({ work }: Task): string[] | null {
  return work?.alongside?.length ? [work.commit, ...work.alongside] : null;
}

export function combineLeftovers(step: Step, attempt: Attempt, commits: string[]): void {
  startPhase(step, "combine", { commits }, { attempt });
}

export function onLeftoversCombined(step: Step, phase: Phase<"combine">, result: PhaseResults["combine"]): void {
  const { candidate, conflicts } = result;
  const attempt = attemptOf(step, phase);
  const task = taskOf(step, attempt);
  task.work = { base: attempt.baseCommit, commit: candidate.commit };
  endPhase(step, phase, "passed", "Combined what the agents of an earlier attempt had written");
  if (conflicts.length === 0) return;
  const advice = `Earlier agents' changes collide in ${listed(conflicts)}, which hold git's markers. Resolve them.`;
  attempt.solo.advice = [attempt.solo.advice ?? [], advice].flat().join("\n\n");
}
