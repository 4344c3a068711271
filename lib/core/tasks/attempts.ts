import type { AttemptStatus, TaskStatus, Tier, Workflow } from "@/lib/contracts/words";
import { withdrawCheckpoints } from "../checkpoints/open";
import { isKind, openAttemptOf } from "../lookup";
import { cancelPhases } from "../phases/lifecycle";
import type { Attempt, Task } from "../state";
import { nextId, retire, type Step } from "../step";
import { workUnderWay } from "../workflows/peer-review/lookup";

export const DEFAULT_MAX_TURNS = 30;

interface AttemptChoices {
  tier: Tier;
  maxTurns: number;
  advice: string | null;
  parallel: boolean;
  workflow: Workflow;
}

export function setTaskStatus(step: Step, task: Task, status: TaskStatus): void {
  if (task.status === status) return;
  task.status = status;
  step.events.push({ type: "task.status", taskId: task.id, status });
}

export function openAttempt(
  step: Step,
  task: Task,
  { tier, maxTurns, advice, parallel, workflow }: AttemptChoices,
): Attempt {
  task.attempts += 1;
  if (!task.work) task.authors = [];
  task.setback = null;
  setTaskStatus(step, task, "active");

  const attempt: Attempt = {
    id: nextId(step),
    taskKey: task.key,
    number: task.attempts,
    status: "open",
    step: "execute",
    baseCommit: task.work?.base ?? step.run.headCommit,
    tier,
    vendor: null,
    parallel,
    workflow,
    solo: { maxTurns, advice, continuations: 0, snapshot: null },
    board: null,
    crew: null,
    peerReviews: { triggers: [], cycles: [], findings: [] },
    candidate: null,
    handIn: null,
    summary: null,
    changedTests: [],
    securityConcerns: [],
    conflicts: 0,
    landing: null,
    failure: null,
    startedAt: step.now,
    endedAt: null,
  };
  step.attempts.push(attempt);
  return attempt;
}

export function endAttempt(step: Step, attempt: Attempt, status: Exclude<AttemptStatus, "open">): void {
  attempt.status = status;
  attempt.endedAt = step.now;
  retire(attempt, step.attempts, step.history.attempts);
}

export function workOf({ baseCommit, candidate, board }: Attempt): Task["work"] {
  // A pipeline that ends midway keeps what it has applied.
  if (!candidate && board && board.commit !== baseCommit) return { base: baseCommit, commit: board.commit };
  return candidate && candidate.files.length > 0 ? { base: baseCommit, commit: candidate.commit } : null;
}

/** Calls off whatever the attempt is doing or waiting for. */
export function interruptAttempt(step: Step, { id }: Attempt, why: string): void {
  cancelPhases(step, (phase) => phase.attemptId === id, why);
  withdrawCheckpoints(step, (subject) => "attemptId" in subject && subject.attemptId === id, why);
}

/** Puts a task that is under way back among the pending ones. */
export function setAside(step: Step, task: Task, why: string): void {
  const attempt = openAttemptOf(step, task);
  if (attempt) {
    task.work = workInConflict(step, attempt) ?? workOf(attempt) ?? workUnderWay(step, attempt) ?? task.work;
    interruptAttempt(step, attempt, why);
    endAttempt(step, attempt, "abandoned");
  }
  task.setback = null;
  if (task.status === "active") setTaskStatus(step, task, "pending");
}

/** The base has moved on and the candidate has not, so the two together would undo what has merged. */
function workInConflict({ phases }: Step, { id, baseCommit }: Attempt): Task["work"] {
  const spec = phases.filter((phase) => isKind(phase, "execute")).find(({ attemptId }) => attemptId === id)?.spec;
  return spec?.why === "conflict" ? { base: baseCommit, commit: spec.from } : null;
}
