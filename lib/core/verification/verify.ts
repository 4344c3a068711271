import { openObstacle } from "../checkpoints/obstacle";
import { describeChecks, obstructionIn, provesAnything, shortfallOf, standsInTheWay } from "../checks/shortfall";
import { endRun } from "../control/end-run";
import { resultFor } from "../gate/ratchet";
import { criteriaNamed, idsOf, isHeld } from "../lookup";
import type { CheckResult, Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { recordEvidence, setStage, type Step } from "../step";
import { shortCommit } from "../text";
import { settleUnproven } from "./confirmation";
import { sendBackToPlanner, unprovenCriteria } from "./rounds";

export function startVerify(step: Step): void {
  setStage(step, "verify");
  step.run.agenda.checkedCommit = null;
  const own = idsOf(step.criteria.filter(({ command }) => command !== null));
  startPhase(step, "verify", {
    commit: step.run.headCommit,
    criteria: [...own, ...(step.run.parent?.inherited ?? [])],
  });
}

/** An inconclusive criterion goes to a person, and never to an agent. */
export const failsVerification = (check: CheckResult): boolean =>
  check.criterionId ? check.verdict === "fail" : standsInTheWay(check);

export function onVerified(step: Step, phase: Phase<"verify">, { checks }: PhaseResults["verify"]): void {
  const { commit } = phase.spec;
  recordEvidence(step, phase, checks);
  const obstruction = obstructionIn(checks);
  if (obstruction) {
    endPhase(step, phase, "failed", obstruction.summary);
    startVerify(step);
    return openObstacle(step, "environment", obstruction.summary, obstruction.findings.join("\n\n"));
  }

  const criteria = criteriaNamed(step, phase.spec.criteria);
  for (const criterion of criteria) {
    const verdict = resultFor(criterion, checks, commit)?.verdict ?? "inconclusive";
    // One that fails here leaves the ratchet, or no first step towards mending it could merge.
    Object.assign(criterion, { verdict, commit, ratcheted: verdict === "pass", confirmedBy: null });
  }

  noteInherited(step, commit, checks);

  const shortfall = shortfallOf(checks, commit, criteria, failsVerification);
  endPhase(
    step,
    phase,
    shortfall ? "failed" : "passed",
    shortfall?.summary ?? `${describeChecks(checks)} at ${shortCommit(commit)}`,
  );
  if (shortfall) return sendBackToPlanner(step, shortfall);

  step.run.agenda.checkedCommit = commit;

  for (const criterion of step.criteria.filter(({ decidedBy }) => decidedBy === "project_checks")) {
    Object.assign(criterion, { verdict: provesAnything(checks) ? "pass" : "inconclusive", commit, confirmedBy: null });
  }
  settleUnproven(step);
}

/** For the parent. What fails here is this run's to mend, like a criterion of its own. */
function noteInherited({ run: { parent } }: Step, commit: string, checks: CheckResult[]): void {
  if (!parent) return;
  const found = new Map(
    checks.filter((check) => check.commit === commit).map((check) => [check.criterionId, check.verdict]),
  );
  const verdicts = parent.inherited.map((id) => [id, found.get(id) ?? "inconclusive"] as const);
  parent.checked = { commit, verdicts: Object.fromEntries(verdicts) };
}

/** The only way to `verified`. It waits for the lead, because a message may still change everything. */
export function finishIfProven(step: Step): void {
  const { stage, agenda, headCommit } = step.run;
  const atRest = step.phases.length === 0 && step.messages.length === 0 && !agenda.planning && !isHeld(step);
  if (stage === "verify" && atRest && agenda.checkedCommit === headCommit && unprovenCriteria(step).length === 0)
    endRun(step, "verified");
}
