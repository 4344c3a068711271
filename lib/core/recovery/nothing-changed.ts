import { shortfallOf } from "../checks/shortfall";
import { markPassed } from "../gate/ratchet";
import { attemptOf, criteriaNamed, idsOf, taskOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Attempt, Criterion } from "../state";
import { recordEvidence, type Step } from "../step";
import { listed } from "../text";
import { failAttempt } from "./ladder";

/** An earlier task may have done this one's work. Only the criteria can tell, and only those that were red at first. */
export function onNothingChanged(step: Step, attempt: Attempt): void {
  const criteria = checkableCriteria(step, attempt);
  const couldBeMet = step.run.headCommit !== step.run.baseCommit && criteria.some(({ before }) => before !== "pass");
  if (couldBeMet) attempt.step = "unchanged";
  else failForNoChange(step, attempt, []);
}

/** It needs the turn to merge: what passes here joins the ratchet, which a merge under way would not know. */
export function startRecheck(step: Step, attempt: Attempt): void {
  attempt.step = "recheck";
  startPhase(
    step,
    "recheck",
    { commit: step.run.headCommit, criteria: idsOf(checkableCriteria(step, attempt)) },
    { attempt },
  );
}

function checkableCriteria(step: Step, attempt: Attempt): Criterion[] {
  return criteriaNamed(step, taskOf(step, attempt).criteria).filter(({ command }) => command !== null);
}

export function onRechecked(step: Step, phase: Phase<"recheck">, { checks }: PhaseResults["recheck"]): void {
  const { commit } = phase.spec;
  const attempt = attemptOf(step, phase);
  const criteria = criteriaNamed(step, phase.spec.criteria);
  const shortfall = shortfallOf(checks, commit, criteria, ({ verdict }) => verdict !== "pass");

  recordEvidence(step, phase, checks);
  endPhase(
    step,
    phase,
    shortfall ? "failed" : "passed",
    shortfall?.summary ?? `${listed(idsOf(criteria))} passed with no change`,
  );
  failForNoChange(step, attempt, shortfall?.findings ?? []);
  if (shortfall) return;

  for (const criterion of criteria.filter(({ ratcheted }) => !ratcheted)) markPassed(criterion, commit);
  taskOf(step, attempt).setback = { kind: "already_met" };
}

function failForNoChange(step: Step, attempt: Attempt, findings: string[]): void {
  const leftOut = attempt.candidate?.leftOut ?? [];
  const explanation = [
    `No file was changed. The executor said: ${attempt.summary}`,
    ...(leftOut.length > 0 ? [`These paths are ignored and never committed: ${listed(leftOut)}.`] : []),
  ];
  failAttempt(step, attempt, {
    source: "executor",
    summary: "Changed nothing",
    findings: [...explanation, ...findings],
  });
}
