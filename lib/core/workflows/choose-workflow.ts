import { AppError } from "@/lib/contracts/errors";
import type { Workflow } from "@/lib/contracts/words";
import { isFinished, mustBeInPlan } from "../lookup";
import type { Person, RunState, Task } from "../state";
import { recordCommand, type Step } from "../step";

/** For the task's next attempt. */
export function workflowOf({ run }: Pick<RunState, "run">, { workflowChoice }: Task): Workflow {
  return workflowChoice?.workflow ?? run.workflow;
}

/** It holds for retries too. The lead changes a person's choice only when people have asked for that. */
export function takeLeadsChoice(task: Task, workflow: Workflow | undefined, isFromPeople: boolean): void {
  if (workflow && (isFromPeople || task.workflowChoice?.by !== "person"))
    task.workflowChoice = { workflow, by: isFromPeople ? "person" : "lead" };
}

/** An attempt that is under way ends as it began. */
export function chooseWorkflow(step: Step, by: Person, taskId: string, workflow: Workflow): void {
  const task = mustBeInPlan(step, taskId);
  if (isFinished(task)) throw new AppError("conflict", `${task.id} is ${task.status}, so it is not built again.`);
  recordCommand(step, by, `Build ${task.id} with the ${workflow} workflow`);
  task.workflowChoice = { workflow, by: "person" };
}
