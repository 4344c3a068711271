import { attemptOf, criteriaNamed, isFinished, taskOf } from "../lookup";
import type { Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Attempt } from "../state";
import type { Step } from "../step";
import { endAttempt, setTaskStatus } from "../tasks/attempts";
import { shortCommit } from "../text";
import { candidateOf } from "./candidate";
import { markPassed } from "./ratchet";

export function startMerge(step: Step, attempt: Attempt): void {
  if (!attempt.landing) throw new Error(`The attempt ${attempt.id} has not passed its checks.`);
  attempt.step = "merge";
  startPhase(step, "merge", { commit: attempt.landing.commit, expectedHead: step.run.headCommit }, { attempt });
}

export function onMerged(step: Step, phase: Phase<"merge">): void {
  const { commit, expectedHead } = phase.spec;
  if (expectedHead !== step.run.headCommit) throw new Error(`The head moved during the turn of ${phase.id}.`);
  const attempt = attemptOf(step, phase);
  const task = taskOf(step, attempt);

  step.run.headCommit = commit;
  step.run.agenda.trigger = "after_checks";
  step.orders.push({ type: "branch.move" });
  step.events.push({ type: "run.head", commit, taskId: task.id });
  for (const criterion of criteriaNamed(step, attempt.landing?.criteria ?? [])) {
    // Proving something new is progress, so the replans that led here were not a circle.
    if (!criterion.ratcheted) step.run.counts.replans = 0;
    markPassed(criterion, commit);
  }

  Object.assign(task, { commit, failures: [], work: null });
  setTaskStatus(step, task, "done");
  noteExistingFiles(step, candidateOf(attempt).files);
  endPhase(step, phase, "passed", `Merged as ${shortCommit(commit)}`);
  endAttempt(step, attempt, "merged");
}

function noteExistingFiles({ tasks }: Step, merged: string[]): void {
  const files = new Set(merged);
  for (const task of tasks.filter((other) => !isFinished(other))) {
    const created = task.expectedFiles.filter((path) => files.has(path) && !task.existingFiles.includes(path));
    if (created.length > 0) task.existingFiles.push(...created);
  }
}
