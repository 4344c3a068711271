import type { PlannedTask, PlannerAnswer } from "@/lib/contracts/answers/planner";
import { realChanges } from "../intake/change-criteria";
import { isFinished } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase } from "../phases/lifecycle";
import type { Milestone, Task } from "../state";
import { nextId, setStage, type Step } from "../step";
import { setAside } from "../tasks/attempts";
import { newTask, type TaskOutline } from "../tasks/new-task";
import { counted } from "../text";
import { approveTests, askAboutPlan } from "./approval";
import { resolvePlanComments } from "./plan-comments";
import { currentPlan, publishPlan } from "./versions";

/** The plan has passed `planErrors`. */
export function onPlanned(step: Step, phase: Phase<"plan">, result: PhaseResults["plan"]): void {
  const { run } = step;
  const { purpose, reason } = phase.spec;
  const before = currentPlan(step);
  const criteriaChanges = realChanges(step, result.answer.criteria_changes);

  replacePlan(step, result);
  resolvePlanComments(step, phase.spec.comments, result.answer, before);
  const scaffolding = result.emptyRepository
    ? step.tasks.find((task) => !isFinished(task) && task.dependsOn.length === 0)
    : undefined;
  if (scaffolding) scaffolding.complexity = "complex";

  if (purpose === "refresh" && !criteriaChanges && JSON.stringify(currentPlan(step)) === JSON.stringify(before)) {
    endPhase(step, phase, "passed", "The plan still fits the code");
    return resumeBuilding(step);
  }
  publishPlan(step, reason);
  endPhase(
    step,
    phase,
    "passed",
    `Version ${run.planVersion}: ${counted(step.tasks.length, "task")} in ${counted(run.milestones.length, "milestone")}`,
  );
  run.agenda.trigger = step.run.counts.cycle === 0 ? "start" : "after_replan";
  if (purpose === "first" && run.autonomy === "full") approveTests(step);
  if (!askAboutPlan(step, reason, criteriaChanges)) resumeBuilding(step);
}

export function resumeBuilding(step: Step): void {
  setStage(step, "build");
}

export function replacePlan(step: Step, plan: Pick<PhaseResults["plan"], "answer" | "existingFiles">): void {
  replaceTasks(step, plan);
  replaceMilestones(step, plan.answer);
}

function replaceTasks(
  step: Step,
  { answer, existingFiles }: Pick<PhaseResults["plan"], "answer" | "existingFiles">,
): void {
  const old = new Map(step.tasks.map((task) => [task.id, task]));
  const planned = answer.milestones.flatMap((milestone) =>
    milestone.tasks.map((task) => carryOver(step, old.get(task.id), outlineOf(task, milestone.id, existingFiles))),
  );

  const plannedKeys = new Set(planned.map(({ key }) => key));
  const leftOut = step.tasks.filter(({ key }) => !plannedKeys.has(key));
  for (const task of leftOut.filter((left) => !isFinished(left))) {
    task.status = "dropped";
    step.history.tasks.push(task);
  }
  step.tasks = [...leftOut.filter(isFinished), ...planned];
}

function outlineOf(task: PlannedTask, milestoneId: string, existingFiles: string[]): TaskOutline {
  return {
    id: task.id,
    milestoneId,
    title: task.title,
    description: task.description,
    complexity: task.complexity,
    dependsOn: task.depends_on,
    expectedFiles: task.expected_files,
    existingFiles: task.expected_files.filter((path) => existingFiles.includes(path)),
    changesTests: task.changes_tests ?? [],
    criteria: task.criteria,
  };
}

/** An id with another title is other work, and inherits nothing. The same task starts a fresh ladder. */
function carryOver(step: Step, old: Task | undefined, outline: TaskOutline): Task {
  if (old && isFinished(old)) return Object.assign(old, { milestoneId: outline.milestoneId });
  if (old?.title !== outline.title) return newTask(nextId(step), outline);

  setAside(step, old, "The task was planned anew");
  const work = old.failures.length > 0 ? null : old.work;
  return Object.assign(old, outline, { failures: [], narrowedTo: null, work });
}

function replaceMilestones({ run, tasks }: Step, { milestones }: PlannerAnswer): void {
  const tasksIn = (id: string) => tasks.filter(({ milestoneId }) => milestoneId === id);
  const leftOut = run.milestones.filter(({ id }) => !milestones.some((planned) => planned.id === id));
  const planned = milestones.map(({ id, title }): Milestone => {
    const old = run.milestones.find((milestone) => milestone.id === id);
    // A new id must not escape the bound on additions to the milestone that it replaces.
    const additions =
      old?.additions ?? Math.max(0, ...run.milestones.filter(({ done }) => !done).map((open) => open.additions));
    return {
      id,
      title,
      additions,
      summary: old?.summary ?? null,
      done: old?.done === true && tasksIn(id).every(isFinished),
    };
  });
  run.milestones = [...leftOut, ...planned].filter(({ id }) => tasksIn(id).length > 0);
}
