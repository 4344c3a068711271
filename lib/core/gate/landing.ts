import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import { shortfallOf } from "../checks/shortfall";
import { attemptOf, criteriaNamed, idsOf, isFinished, taskOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { failAttempt } from "../recovery/ladder";
import { startRecheck } from "../recovery/nothing-changed";
import type { Attempt, AttemptStep } from "../state";
import { recordEvidence, type Step } from "../step";
import { endAttempt, setTaskStatus } from "../tasks/attempts";
import { counted, listed, shortCommit } from "../text";
import { continueWork } from "../workflows/solo/sessions";
import { candidateOf } from "./candidate";
import { dueCriteria, markPassed } from "./ratchet";
import { weighReview } from "./review";
import { needsSecurityReview } from "./security";

/** One attempt at a time is in these steps, so the head cannot move between its checks and its merge. */
const HOLDS_THE_TURN: AttemptStep[] = ["checks", "security", "merge", "recheck"];
const MAX_CONFLICTS = 3;

export function passTurnToMerge(step: Step): void {
  if (step.attempts.some((attempt) => HOLDS_THE_TURN.includes(attempt.step))) return;
  const attempt = step.attempts.find((waiting) => waiting.step === "cleared" || waiting.step === "unchanged");
  if (!attempt) return;
  if (attempt.step === "unchanged") return startRecheck(step, attempt);

  attempt.step = "checks";
  const criteria = idsOf(dueCriteria(step, taskOf(step, attempt)));
  startPhase(
    step,
    "checks",
    { candidate: candidateOf(attempt).commit, head: step.run.headCommit, criteria },
    { attempt },
  );
}

export function onChecked(
  step: Step,
  phase: Phase<"checks">,
  { commit, conflicts, checks }: PhaseResults["checks"],
): void {
  const attempt = attemptOf(step, phase);
  const merged = { base: phase.spec.head, commit };
  if (conflicts.length > 0) {
    endPhase(step, phase, "failed", `Conflicts in ${listed(conflicts)}`);
    return sendConflictBack(step, attempt, merged, conflicts);
  }

  recordEvidence(step, phase, checks);
  const shortfall = shortfallOf(checks, commit, criteriaNamed(step, phase.spec.criteria));
  endPhase(
    step,
    phase,
    shortfall ? "failed" : "passed",
    shortfall?.summary ?? `${counted(checks.length, "check")} passed`,
  );
  // The retry starts from the merged tree, because that is what failed.
  if (shortfall) return failAttempt(step, attempt, { source: "checks", ...shortfall }, merged);

  attempt.landing = { commit, criteria: phase.spec.criteria };
  if (!needsSecurityReview(taskOf(step, attempt), attempt)) return startMerge(step, attempt);
  attempt.step = "security";
  startPhase(
    step,
    "security",
    { candidate: phase.spec.candidate },
    { attempt, agent: { role: "security", tier: "strong" } },
  );
}

/** A conflict is nobody's failure, so the attempt goes on. Its review is void: the resolution is a new change. */
function sendConflictBack(
  step: Step,
  attempt: Attempt,
  merged: { base: string; commit: string },
  conflicts: string[],
): void {
  attempt.conflicts += 1;
  if (attempt.conflicts > MAX_CONFLICTS) {
    const findings = [
      `Other tasks keep changing the same lines. These files now hold git's conflict markers: ${listed(conflicts)}.`,
    ];
    return failAttempt(
      step,
      attempt,
      { source: "checks", summary: "Kept conflicting with other work", findings },
      merged,
    );
  }
  attempt.baseCommit = merged.base;
  continueWork(step, attempt, { from: merged.commit, why: "conflict", conflicts });
}

export function onSecurityReviewed(step: Step, phase: Phase<"security">, review: ReviewAnswer): void {
  const attempt = attemptOf(step, phase);
  if (weighReview(step, phase, review)) startMerge(step, attempt);
}

function startMerge(step: Step, attempt: Attempt): void {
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
