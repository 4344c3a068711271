import type { PlannedMilestone, PlannedTask } from "@/lib/contracts/answers/planner";
import type { RunState, Task } from "../state";
import type { Step } from "../step";
import { warnOfWorkflowFiles } from "./workflow-files";

function asPlanned(task: Task): PlannedTask {
  const { id, title, description, complexity } = task;
  const lists = {
    depends_on: [...task.dependsOn],
    expected_files: [...task.expectedFiles],
    criteria: [...task.criteria],
    changes_tests: [...task.changesTests],
  };
  return { id, title, description, complexity, ...lists };
}

/** The plan as it stands, in the planner's own form. */
export function currentPlan({ run, tasks }: RunState): PlannedMilestone[] {
  return run.milestones.map(({ id, title }) => ({
    id,
    title,
    tasks: tasks.filter(({ milestoneId }) => milestoneId === id).map(asPlanned),
  }));
}

/** Stores the plan as it stands as its next version. */
export function publishPlan(step: Step, reason: string): void {
  for (const [position, task] of step.tasks.entries()) task.position = position;
  const version = ++step.run.planVersion;
  step.history.plans.push({ version, reason, milestones: currentPlan(step) });
  step.events.push({ type: "plan.adopted", version });
  warnOfWorkflowFiles(step);
}
