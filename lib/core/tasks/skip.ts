import { unservedCriteria } from "../gate/ratchet";
import { idsOf } from "../lookup";
import type { RunState, Task } from "../state";
import type { Step } from "../step";
import { listed } from "../text";
import { setAside, setTaskStatus } from "./attempts";

export function whyNotSkip({ criteria, tasks }: RunState, task: Task): string | null {
  const others = tasks.filter(({ key }) => key !== task.key);
  const orphaned = unservedCriteria(criteria, others).filter(({ id }) => task.criteria.includes(id));
  if (orphaned.length === 0) return null;
  return `Skipping ${task.id} would leave ${listed(idsOf(orphaned))} unmet, with no task to serve it. Replan instead.`;
}

export function skipTask(step: Step, task: Task, reason: string): void {
  setAside(step, task, `${task.id} was skipped`);
  setTaskStatus(step, task, "skipped");
  task.skipReason = reason;
}
