import type { PlannedMilestone } from "@/lib/contracts/answers/planner";
import type { RunView } from "@/lib/contracts/runs";

/** The plan as it stands, which may hold tasks that were added since its version was stored. */
export function currentMilestones({ milestones, tasks }: RunView): PlannedMilestone[] {
  return milestones.map(({ id, title }) => ({
    id,
    title,
    tasks: tasks
      .filter((task) => task.milestoneId === id)
      .map((task) => ({
        id: task.id,
        title: task.title,
        description: task.description,
        complexity: task.complexity,
        depends_on: task.dependsOn,
        expected_files: task.expectedFiles,
        criteria: task.criteria,
        changes_tests: task.changesTests,
      })),
  }));
}
