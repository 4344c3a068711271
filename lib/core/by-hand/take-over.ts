import { AppError } from "@/lib/contracts/errors";
import { resetCounts } from "../checkpoints/obstacle";
import { closeCheckpoint } from "../checkpoints/open";
import { dismissLead } from "../lead/dismiss";
import { hasEnded, isFinished, isKind, mustBeInPlan, openAttemptOf } from "../lookup";
import { cancelPhases, stopPhase } from "../phases/lifecycle";
import type { Checkpoint, Person, Task } from "../state";
import { recordCommand, setStage, type Step } from "../step";
import { setAside } from "../tasks/attempts";

export function takeOver(step: Step, by: Person, taskId: string): void {
  const task = taskToTake(step, taskId);
  if (task.takenOverBy?.id === by.id) return;
  recordCommand(step, by, `Take over ${task.id}`);
  putInHands(step, task, by, `Took over ${task.id}`);

  // Sessions that write are asked for their files first. `keepWithPeople` ends the attempt once they have handed them back.
  const attempt = openAttemptOf(step, task);
  if (attempt?.step === "execute")
    for (const phase of step.phases.filter(({ attemptId }) => attemptId === attempt.id)) stopPhase(step, phase);
  else setAside(step, task, `${by.name} took the task over`);
}

export function taskToTake(step: Step, taskId: string): Task {
  const task = mustBeInPlan(step, taskId);
  if (hasEnded(step))
    throw new AppError("conflict", `This run has ended as ${step.run.status}, so it takes no more work.`);
  if (isFinished(task)) throw new AppError("conflict", `${task.id} is ${task.status} already.`);
  if (step.run.agenda.approvalOwed || step.checkpoints.some(({ subject }) => subject.kind === "plan"))
    throw new AppError("conflict", "The plan is not approved yet. Its tasks can be taken over once it is.");
  return task;
}

/** From here on no agent works on the task, and what people were asked about it is answered. */
export function putInHands(step: Step, task: Task, by: Person, answer: string): void {
  task.takenOverBy = by;
  for (const checkpoint of step.checkpoints.filter((open) => isAnsweredByHand(open, task))) {
    closeCheckpoint(step, checkpoint, { summary: answer, text: null, by: by.name });
    if (checkpoint.subject.kind === "obstacle") resetCounts(step, checkpoint.subject, checkpoint.type);
  }
  dismissLead(step, `${by.name} took ${task.id} over meanwhile, so the lead is asked afresh`);
  callOffPlanner(step, task);
}

function isAnsweredByHand({ type, subject }: Checkpoint, task: Task): boolean {
  switch (subject.kind) {
    case "taken_over":
    case "wrong_check":
      return subject.taskKey === task.key;
    case "lead":
      return subject.taskId === task.id;
    case "obstacle":
      return subject.taskKey ? subject.taskKey === task.key : type === "stuck" && !subject.milestoneId;
    default:
      return false;
  }
}

/** A new plan could drop the task, so it waits until the task has merged. One that only this task called for is moot. */
function callOffPlanner(step: Step, task: Task): void {
  const { agenda } = step.run;
  const wanted = agenda.planning ?? step.phases.find((phase) => isKind(phase, "plan"))?.spec;
  if (!wanted) return;
  cancelPhases(step, ({ kind }) => kind === "plan", `${task.id} was taken over`);
  agenda.planning = wanted.failedTask === task.id ? null : wanted;
  setStage(step, "build");
}
