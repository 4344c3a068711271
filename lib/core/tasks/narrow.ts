import type { LeadAction } from "@/lib/contracts/answers/lead";
import { publishPlan } from "../planning/versions";
import type { RunState, Task } from "../state";
import { nextId, type Step } from "../step";
import { newTask } from "./new-task";

const REST = "-rest";

const restIdOf = (task: Task): string => `${task.id.slice(0, 35)}${REST}`;

export function whyNotNarrow({ tasks }: RunState, task: Task): string | null {
  if (task.failures.length !== 2) return "A task can be narrowed only after its second failure.";
  // Otherwise a task could be split for ever.
  const isPiece = task.narrowedTo !== null || task.id.endsWith(REST) || tasks.some(({ id }) => id === restIdOf(task));
  return isPiece ? `${task.id} comes from narrowing already, and cannot be narrowed again.` : null;
}

/** The task keeps its id and shrinks. A new one after it takes the rest of the work, and the criteria. */
export function narrowTask(
  step: Step,
  task: Task,
  { keep, rest, rest_title }: NonNullable<LeadAction<"execute_task">["narrow"]>,
): void {
  const id = restIdOf(task);
  for (const other of step.tasks.filter(({ dependsOn }) => dependsOn.includes(task.id))) other.dependsOn.push(id);

  const remainder = newTask(nextId(step), {
    id,
    milestoneId: task.milestoneId,
    title: rest_title,
    description: rest,
    complexity: task.complexity,
    dependsOn: [task.id],
    expectedFiles: [...task.expectedFiles],
    existingFiles: [...task.existingFiles],
    changesTests: [...task.changesTests],
    criteria: [...task.criteria],
  });
  remainder.guidance = [...task.guidance];
  step.tasks.splice(step.tasks.indexOf(task) + 1, 0, remainder);
  task.narrowedTo = keep;
  task.criteria = [];
  publishPlan(step, `${task.id} was narrowed after two failures; ${id} takes the rest.`);
}
