import type { PlannedMilestone, PlannerAnswer } from "@/lib/contracts/answers/planner";
import { resolveComments } from "../checkpoints/comments";
import { isFinished } from "../lookup";
import type { Step } from "../step";
import { currentPlan } from "./versions";

const tasksOf = (milestones: PlannedMilestone[]) => milestones.flatMap(({ tasks }) => tasks);

/** Ties each review comment to the tasks that the planner named for it, or else to all that the new plan changed. */
export function resolvePlanComments(
  step: Step,
  comments: number[],
  answer: PlannerAnswer,
  before: PlannedMilestone[],
): void {
  if (comments.length === 0) return;
  const known = new Set(tasksOf(before).map((task) => JSON.stringify(task)));
  const changed = tasksOf(currentPlan(step)).filter((task) => !known.has(JSON.stringify(task)));

  for (const comment of comments) {
    const named = tasksOf(answer.milestones).filter(({ addresses }) => addresses?.includes(comment));
    const planned = named.length > 0 ? named : changed;
    const tasks = step.tasks.filter((task) => !isFinished(task) && planned.some(({ id }) => id === task.id));
    const note =
      tasks.length === 0
        ? "The planner read it, and planned no work for it."
        : named.length > 0
          ? "The planner planned work for it."
          : "The plan was changed after this review.";
    resolveComments(step, [comment], note, tasks);
  }
}
