import { AppError } from "@/lib/contracts/errors";
import { ENDED_STATUSES, type PhaseKind } from "@/lib/contracts/words";
import type { Phase } from "./phase";
import type { Attempt, Criterion, Milestone, RunState, Task } from "./state";

export function hasEnded({ run }: RunState): boolean {
  return ENDED_STATUSES.includes(run.status);
}

/** "After the current task" takes effect once no task is under way. */
export function isPaused({ run, tasks }: RunState): boolean {
  return run.pause === "now" || (run.pause === "after_task" && !tasks.some((task) => task.status === "active"));
}

/** Children run one at a time. One that got stuck has given its turn back, and must be given another. */
export function waitsForTurn({ run: { parent } }: RunState): boolean {
  return parent !== null && parent.turns === parent.turnsReturned;
}

/** While a run is held, sessions that are live go on and no other starts, except to answer the chat. */
export function isHeld(state: RunState): boolean {
  return (
    state.checkpoints.some(({ subject }) => subject.kind !== "taken_over") ||
    state.run.providerWait !== null ||
    waitsForTurn(state) ||
    isPaused(state)
  );
}

export function isFinished(task: Task): boolean {
  return task.status === "done" || task.status === "skipped";
}

export function currentMilestone({ run }: RunState): Milestone | undefined {
  return run.milestones.find((milestone) => !milestone.done);
}

export function milestoneOf({ run }: RunState, phase: Phase<"tryout" | "propose">): Milestone {
  const milestone = run.milestones.find(({ id }) => id === phase.spec.milestoneId);
  if (!milestone) throw new Error(`The milestone of ${phase.id} is not in the plan.`);
  return milestone;
}

export function openAttemptOf({ attempts }: RunState, task: Task): Attempt | undefined {
  return attempts.find((attempt) => attempt.taskKey === task.key);
}

export function taskOf({ tasks }: RunState, { taskKey }: { taskKey: string }): Task {
  const task = tasks.find(({ key }) => key === taskKey);
  if (!task) throw new Error(`The task ${taskKey} is not in the plan.`);
  return task;
}

/** For an id that a person gave. */
export function mustBeInPlan({ tasks }: RunState, taskId: string): Task {
  const task = tasks.find(({ id }) => id === taskId);
  if (!task) throw new AppError("not_found", "The plan has no such task.");
  return task;
}

export function attemptOf({ attempts }: RunState, phase: Phase): Attempt {
  const attempt = attempts.find(({ id }) => id === phase.attemptId);
  if (!attempt) throw new Error(`The phase ${phase.id} has no open attempt.`);
  return attempt;
}

export function criteriaNamed({ criteria }: RunState, ids: string[]): Criterion[] {
  return criteria.filter(({ id }) => ids.includes(id));
}

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

export function isKind<Kind extends PhaseKind>(phase: Phase, kind: Kind): phase is Phase<Kind> {
  return phase.kind === kind;
}

export function answersChat(phase: Phase): boolean {
  return isKind(phase, "lead") && phase.spec.messageIds.length > 0;
}

/** The criteria are not settled yet, so there is nothing to plan for. */
export function isInIntake({ run }: RunState): boolean {
  return run.stage === "triage" || run.stage === "interview" || run.stage === "criteria";
}

/** The plan stands, and nothing is at work on the run as a whole: tasks may move. */
export function isBuilding({ run, phases }: RunState): boolean {
  return (
    run.stage === "build" && !run.agenda.planning && phases.every((phase) => phase.attemptId || phase.kind === "lead")
  );
}

/** Its attempt only waits for its other sessions to stop. */
export function isBeingTakenOver(state: RunState, { attemptId }: Phase): boolean {
  const attempt = state.attempts.find(({ id }) => id === attemptId);
  return attempt !== undefined && !attempt.handIn && taskOf(state, attempt).takenOverBy !== null;
}
