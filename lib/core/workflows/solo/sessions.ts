import { isKind } from "../../lookup";
import type { PhaseSpecs } from "../../phase";
import { startPhase, stopPhase } from "../../phases/lifecycle";
import type { Attempt, Task } from "../../state";
import type { Step } from "../../step";
import { interruptAttempt } from "../../tasks/attempts";

/** The solo workflow: one executor turns the task into a candidate. */
export function beginSolo(step: Step, task: Task, attempt: Attempt): void {
  continueWork(step, attempt, { from: task.work?.commit ?? attempt.baseCommit, why: "begin", conflicts: [] });
}

/** The same attempt, and the same conversation if there is one. Whatever the gate had said of it is void. */
export function continueWork(step: Step, attempt: Attempt, spec: PhaseSpecs["execute"]): void {
  Object.assign(attempt, { step: "execute", landing: null });
  const conversation = attempt.solo.snapshot?.conversation;
  const snapshot = conversation ? { commit: null, conversation: { ...conversation } } : null;
  startPhase(step, "execute", spec, { attempt, agent: { role: "executor", tier: attempt.tier }, snapshot });
}

export function guideSolo(step: Step, attempt: Attempt): void {
  const phase = step.phases
    .filter((other) => isKind(other, "execute"))
    .find(({ attemptId }) => attemptId === attempt.id);
  if (phase) {
    if (phase.spec.why !== "conflict") phase.spec.why = "guidance";
    return stopPhase(step, phase);
  }
  interruptAttempt(step, attempt, "The task went back to its executor with new guidance");
  continueWork(step, attempt, {
    from: attempt.candidate?.commit ?? attempt.baseCommit,
    why: "guidance",
    conflicts: [],
  });
}
