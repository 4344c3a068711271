import { openCheckpoint } from "../checkpoints/open";
import type { Task } from "../state";
import type { Step } from "../step";
import { whyLadderEnded } from "./ladder";

export function askAboutCheck(step: Step, { key: taskKey }: Task, suspicion: string, complaint: string): void {
  openCheckpoint(step, {
    type: "approval",
    subject: { kind: "wrong_check", taskKey, complaint },
    question: `${suspicion} Have it rewritten?`,
    context: `${complaint}\n\nIf you approve, you will see the change before it counts. If you decline, the check stands and the work goes on.`,
    options: ["Approve", "Decline"],
    recommendation: "Read the check first: one that is right is often blamed.",
  });
}

/** A whole ladder that fails in one way inside a check's own file points at the check, and not at the code. */
export function askIfCheckIsWrong(step: Step, task: Task): void {
  const last = task.failures.at(-1);
  const fault = last?.checkFault;
  if (!fault || !whyLadderEnded(task)) return;
  if (
    !task.failures.every(
      ({ checkFault }) => checkFault?.criterionId === fault.criterionId && checkFault.fault === fault.fault,
    )
  )
    return;
  askAboutCheck(
    step,
    task,
    `The check of ${fault.criterionId} has failed inside its own file on every attempt.`,
    last.findings.join("\n\n"),
  );
}
