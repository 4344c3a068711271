import { currentMilestone, isFinished } from "../lookup";
import type { RunState, Task } from "../state";

/** A person has it before its turn. It may need the work that comes first, so it must hold none of that back. */
export function isTakenEarly(state: RunState, task: Task): boolean {
  if (!task.takenOverBy) return false;
  return (
    task.milestoneId !== currentMilestone(state)?.id ||
    state.tasks.some((other) => task.dependsOn.includes(other.id) && !isFinished(other))
  );
}
