import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import { openObstacle } from "../checkpoints/obstacle";
import type { Reply } from "../checkpoints/read-answer";
import { describeChecks, obstructionIn, shortfallOf } from "../checks/shortfall";
import { attemptOf, criteriaNamed, idsOf, taskOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { failAttempt } from "../recovery/ladder";
import { startRecheck } from "../recovery/nothing-changed";
import { askIfCheckIsWrong } from "../recovery/wrong-check";
import type { Attempt, AttemptStep } from "../state";
import { recordEvidence, type Step } from "../step";
import { listed } from "../text";
import { continueWork } from "../workflows/solo/sessions";
import { candidateOf } from "./candidate";
import { startMerge } from "./merge";
import { dueCriteria } from "./ratchet";
import { weighReview } from "./review";
import { secretsShortfall } from "./secrets";
import { needsSecurityReview } from "./security";
import { askAboutTests, type TestChange, weighTestChanges } from "./test-changes";

/** One attempt at a time is in these steps, so the head cannot move between its checks and its merge. */
const HOLDS_THE_TURN: AttemptStep[] = ["checks", "test_approval", "security", "merge", "recheck"];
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
  { commit, conflicts, secrets, checks, weakened }: PhaseResults["checks"],
): void {
  const attempt = attemptOf(step, phase);
  const merged = { base: phase.spec.head, commit };
  if (conflicts.length > 0) {
    endPhase(step, phase, "failed", `Conflicts in ${listed(conflicts)}`);
    return sendConflictBack(step, attempt, merged, conflicts);
  }

  recordEvidence(step, phase, checks);
  const obstruction = obstructionIn(checks);
  if (obstruction) {
    endPhase(step, phase, "failed", obstruction.summary);
    attempt.step = "cleared";
    return openObstacle(step, "environment", obstruction.summary, obstruction.findings.join("\n\n"));
  }

  const tests = weighTestChanges(step, attempt, weakened);
  const shortfall =
    secretsShortfall(secrets) ??
    shortfallOf(checks, commit, criteriaNamed(step, phase.spec.criteria)) ??
    tests.shortfall;
  endPhase(step, phase, shortfall ? "failed" : "passed", shortfall?.summary ?? describeChecks(checks));
  if (shortfall) {
    // The retry starts from the merged tree, because that is what failed.
    failAttempt(step, attempt, { source: "checks", ...shortfall }, merged);
    return askIfCheckIsWrong(step, taskOf(step, attempt));
  }

  const passed = checks.flatMap(({ criterionId, verdict }) => (criterionId && verdict === "pass" ? [criterionId] : []));
  attempt.landing = { commit, criteria: passed };
  if (tests.explained.length > 0) askAboutTests(step, attempt, tests.explained, commit);
  else afterChecks(step, attempt);
}

export function onTestChangeAnswered(
  step: Step,
  { attemptId, paths, findings }: TestChange,
  { approved, text }: Reply,
): void {
  const attempt = step.attempts.find(({ id }) => id === attemptId);
  if (!attempt) throw new Error(`The attempt ${attemptId} is not open.`);
  if (!approved) {
    const refusal = `People do not agree to this change of the tests.${text ? ` They said: ${text}` : ""}`;
    return failAttempt(step, attempt, {
      source: "checks",
      summary: "Its change to existing tests was declined",
      findings: [refusal, ...findings],
    });
  }
  taskOf(step, attempt).agreedTests.push(...paths);
  afterChecks(step, attempt);
}

function afterChecks(step: Step, attempt: Attempt): void {
  if (!needsSecurityReview(taskOf(step, attempt), attempt)) return startMerge(step, attempt);
  attempt.step = "security";
  startPhase(
    step,
    "security",
    { candidate: candidateOf(attempt).commit },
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
  if (attempt.handIn) {
    const findings = [
      "Other work has changed the same lines. Merge the run's branch into yours, and hand it in again.",
    ];
    return failAttempt(step, attempt, { source: "checks", summary: `Conflicts in ${listed(conflicts)}`, findings });
  }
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
