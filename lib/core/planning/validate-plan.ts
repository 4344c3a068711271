import { MAX_CRITERIA } from "@/lib/contracts/answers/criteria";
import type { PlannedTask, PlannerAnswer } from "@/lib/contracts/answers/planner";
import { unservedCriteria } from "../gate/ratchet";
import { realChanges, withChanges } from "../intake/change-criteria";
import { criteriaErrors, repeated } from "../intake/validate-criteria";
import { idsOf, isFinished } from "../lookup";
import { retirementErrors } from "../parts/retire-criteria";
import type { Criterion, RunState, Task } from "../state";

const MAX_TASKS = 500;

/** Everything that is wrong with a plan, in words that the planner can act on. */
export function planErrors(state: RunState, plan: PlannerAnswer): string[] {
  const planned = plan.milestones.flatMap(({ tasks }) => tasks);
  const finished = new Map(state.tasks.filter(isFinished).map((task) => [task.id, task]));
  const unfinished = planned.filter(({ id }) => !finished.has(id));
  const changes = realChanges(state, plan.criteria_changes);
  const criteria = changes ? withChanges(state.criteria, changes) : state.criteria;

  return [
    ...(planned.length > MAX_TASKS ? [`A plan has at most ${MAX_TASKS} tasks; this one has ${planned.length}.`] : []),
    ...(criteria.length > MAX_CRITERIA ? [`A run has at most ${MAX_CRITERIA} criteria.`] : []),
    ...(changes ? [...criteriaErrors(changes), ...retirementErrors(state, changes)] : []),
    ...repeated(idsOf(plan.milestones)).map((id) => `The milestone id ${id} is used more than once.`),
    ...repeated(idsOf(planned)).map((id) => `The task id ${id} is used more than once.`),
    ...emptyMilestones(plan, [...finished.values()]),
    ...planned.flatMap((task) => identityErrors(task, finished)),
    ...dependencyErrors(plan, finished),
    ...cycleErrors(unfinished),
    ...coverageErrors(criteria, unfinished, [...finished.values()]),
  ];
}

function emptyMilestones({ milestones }: PlannerAnswer, finished: Task[]): string[] {
  const empty = milestones.filter(
    ({ id, tasks }) => tasks.length === 0 && !finished.some(({ milestoneId }) => milestoneId === id),
  );
  return empty.map(({ id }) => `The milestone ${id} has no task.`);
}

/** Status, attempts and evidence follow a finished task's id, so that id can never come to mean other work. */
function identityErrors(task: PlannedTask, finished: Map<string, Task>): string[] {
  const isSame = (old: Task) =>
    old.title.trim() === task.title.trim() && old.description.trim() === task.description.trim();
  const namesake = finished.get(task.id);
  if (namesake) {
    return isSame(namesake)
      ? []
      : [
          `${task.id} is the id of the finished task "${namesake.title}", and cannot name other work. Leave it out or repeat its title and description exactly, and give new work a new id.`,
        ];
  }
  const renumbered = [...finished.values()].find((old) => old.status === "done" && isSame(old));
  return renumbered ? [`${task.id} repeats the finished task ${renumbered.id}. A finished task keeps its id.`] : [];
}

function dependencyErrors({ milestones }: PlannerAnswer, finished: Map<string, Task>): string[] {
  const placeOf = new Map(milestones.flatMap(({ tasks }, place) => tasks.map(({ id }) => [id, place] as const)));
  return milestones.flatMap(({ tasks }, place) =>
    tasks
      .filter(({ id }) => !finished.has(id))
      .flatMap(({ id, depends_on }) =>
        depends_on
          .filter((other) => !finished.has(other))
          .flatMap((other) => {
            const otherPlace = placeOf.get(other);
            if (otherPlace === undefined) return [`${id} depends on ${other}, which is not a task of this plan.`];
            return otherPlace > place ? [`${id} depends on ${other}, which is in a later milestone.`] : [];
          }),
      ),
  );
}

function cycleErrors(tasks: PlannedTask[]): string[] {
  const dependencies = new Map(tasks.map(({ id, depends_on }) => [id, depends_on]));
  const visited = new Set<string>();
  const errors: string[] = [];

  const visit = (id: string, path: string[]): void => {
    if (path.includes(id))
      return void errors.push(
        `These tasks depend on each other in a circle: ${[...path.slice(path.indexOf(id)), id].join(" → ")}.`,
      );
    if (visited.has(id)) return;
    visited.add(id);
    for (const next of dependencies.get(id) ?? []) visit(next, [...path, id]);
  };
  for (const { id } of tasks) visit(id, []);
  return errors;
}

function coverageErrors(criteria: Criterion[], unfinished: PlannedTask[], finished: Task[]): string[] {
  const known = new Set(idsOf(criteria));
  const tasks = [...finished, ...unfinished.map((task) => ({ status: "pending" as const, criteria: task.criteria }))];
  return [
    ...unfinished.flatMap((task) =>
      task.criteria.filter((id) => !known.has(id)).map((id) => `${task.id} serves ${id}, which is not a criterion.`),
    ),
    ...unservedCriteria(criteria, tasks).map(
      ({ id }) => `The criterion ${id} is not met yet, and no unfinished task serves it.`,
    ),
  ];
}
