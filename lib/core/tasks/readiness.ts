import { isTakenEarly } from "../by-hand/taken-early";
import { currentMilestone, idsOf, isFinished, openAttemptOf } from "../lookup";
import type { RunState, Task } from "../state";
import { listed } from "../text";
import { whyNotBeside } from "./parallel";

const MAX_ACTIVE_TASKS = 4;

/** Why a pending task cannot begin now, or null if it can. With `parallel` false it wants the run to itself. */
export function whyNotReady(state: RunState, task: Task, parallel = true): string | null {
  if (task.milestoneId !== currentMilestone(state)?.id) return `${task.id} is not in the current milestone.`;
  if (state.run.pause) return "People have paused the run, so no new task begins.";

  const blockers =
    task.dependsOn.length === 0
      ? []
      : state.tasks.filter((other) => task.dependsOn.includes(other.id) && !isFinished(other));
  if (blockers.length > 0) return `${task.id} waits for ${listed(idsOf(blockers))}.`;
  return whyNotNow(state, task, parallel);
}

/** Why `task` cannot be worked on beside the other active tasks, or null if it can. */
export function whyNotNow(state: RunState, task: Task, parallel: boolean): string | null {
  const active = state.tasks.filter(
    (other) => other.status === "active" && other.key !== task.key && !isTakenEarly(state, other),
  );
  if (active.length >= MAX_ACTIVE_TASKS) return `${MAX_ACTIVE_TASKS} tasks are already under way.`;

  for (const other of active) {
    const alone = !parallel ? task : openAttemptOf(state, other)?.parallel === false ? other : null;
    const why = alone ? `${alone.id} is to run alone` : whyNotBeside(task, other);
    if (why) return `${task.id} cannot run beside ${other.id}: ${why}.`;
  }
  return null;
}

/** The first task, in the plan's order, that can begin now. */
export function nextReadyTask(state: RunState): Task | undefined {
  if (state.attempts.length >= MAX_ACTIVE_TASKS) return undefined;
  // Most of a long plan waits for something, and saying for what would take a pass over the plan for each task.
  const unfinished = new Set(idsOf(state.tasks.filter((task) => !isFinished(task))));
  return state.tasks
    .filter(({ status, dependsOn }) => status === "pending" && !dependsOn.some((id) => unfinished.has(id)))
    .find((task) => whyNotReady(state, task) === null);
}
