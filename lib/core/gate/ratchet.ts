import { isFinished } from "../lookup";
import type { CheckResult } from "../phase";
import type { Criterion, RunState, Task } from "../state";

/** Every criterion that has passed, and those that this task is the last to serve. */
export function dueCriteria({ criteria, tasks }: RunState, task: Task): Criterion[] {
  const servedLater = (id: string) =>
    tasks.some((other) => other.key !== task.key && !isFinished(other) && other.criteria.includes(id));
  return criteria.filter(
    ({ id, command, ratcheted }) => command !== null && (ratcheted || (task.criteria.includes(id) && !servedLater(id))),
  );
}

/** The unmet criteria that none of `tasks` is going to meet. */
export function unservedCriteria<Item extends Pick<Criterion, "id" | "kind" | "command" | "verdict">>(
  criteria: Item[],
  tasks: Pick<Task, "status" | "criteria">[],
): Item[] {
  return criteria.filter(({ id, kind, command, verdict }) => {
    if (verdict === "pass") return false;
    const serving = tasks.filter((task) => task.criteria.includes(id));
    if (serving.some(({ status }) => status === "pending" || status === "active")) return false;
    // Only a person can judge one without a command, at the end; until then, finished work is taken to serve it.
    const awaitsPerson =
      command === null && verdict === "pending" && (kind === "anti" || serving.some(({ status }) => status === "done"));
    return !awaitsPerson;
  });
}

/** `commit` must be on the run's branch. */
export function markPassed(criterion: Criterion, commit: string): void {
  Object.assign(criterion, { verdict: "pass", commit, ratcheted: true });
}

export function resultFor(criterion: Criterion, checks: CheckResult[], commit: string): CheckResult | undefined {
  return checks.find((check) => check.criterionId === criterion.id && check.commit === commit);
}
