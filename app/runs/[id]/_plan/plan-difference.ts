import type { PlannedTask } from "@/lib/contracts/answers/planner";
import type { PlanView } from "@/lib/contracts/run-records";

type PlanTask = PlannedTask & { milestone: string };

interface TaskChange {
  kind: "added" | "removed" | "changed";
  task: PlanTask;
  /** What differs, in words. Empty unless `kind` is "changed". */
  aspects: string[];
}

const ASPECTS: Record<string, (task: PlanTask) => string | string[]> = {
  title: (task) => task.title,
  description: (task) => task.description,
  milestone: (task) => task.milestone,
  complexity: (task) => task.complexity,
  dependencies: (task) => task.depends_on.toSorted(),
  files: (task) => task.expected_files.toSorted(),
  criteria: (task) => task.criteria.toSorted(),
  "tests that it may change": (task) => task.changes_tests?.toSorted() ?? [],
};

function tasksOf(plan: PlanView): PlanTask[] {
  return plan.milestones.flatMap((milestone) => milestone.tasks.map((task) => ({ ...task, milestone: milestone.id })));
}

export function planDifference(earlier: PlanView, later: PlanView): TaskChange[] {
  const before = new Map(tasksOf(earlier).map((task) => [task.id, task]));
  const after = new Map(tasksOf(later).map((task) => [task.id, task]));

  const addedOrChanged = [...after.values()].flatMap((task): TaskChange[] => {
    const old = before.get(task.id);
    if (!old) return [{ kind: "added", task, aspects: [] }];
    const aspects = Object.entries(ASPECTS)
      .filter(([, read]) => JSON.stringify(read(old)) !== JSON.stringify(read(task)))
      .map(([name]) => name);
    return aspects.length > 0 ? [{ kind: "changed", task, aspects }] : [];
  });
  const removed = [...before.values()].filter((task) => !after.has(task.id));
  return [...addedOrChanged, ...removed.map((task): TaskChange => ({ kind: "removed", task, aspects: [] }))];
}
