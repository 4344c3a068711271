import type { CriteriaAnswer, ProposedCriterion } from "@/lib/contracts/answers/criteria";
import { openObstacle } from "../checkpoints/obstacle";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { describeFailure } from "../checks/shortfall";
import { markPassed, resultFor } from "../gate/ratchet";
import { criteriaNamed, idsOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Criterion } from "../state";
import { recordEvidence, setStage, type Step } from "../step";
import { counted } from "../text";

export function startCriteria(step: Step, feedback: string | null): void {
  startPhase(step, "criteria", { feedback }, { agent: { role: "criteria", tier: "strong" } });
}

export function newCriterion({ id, kind, text, command, target }: ProposedCriterion, position: number): Criterion {
  return {
    id,
    position,
    kind,
    text,
    command: command?.trim() || null,
    target: target ?? null,
    verdict: "pending",
    commit: null,
    before: null,
    ratcheted: false,
    confirmedBy: null,
  };
}

export function onCriteriaWritten(step: Step, phase: Phase<"criteria">, answer: CriteriaAnswer): void {
  step.criteria = answer.criteria.map(newCriterion);
  step.run.interface = answer.interface ?? null;
  step.history.criteriaFiles = { files: answer.files ?? [], replace: true };
  endPhase(step, phase, "passed", `Wrote ${counted(step.criteria.length, "criterion", "criteria")}`);
  startBaseline(step);
}

/** Runs, on the base commit, each check that has not run there yet. */
export function startBaseline(step: Step): void {
  const untried = step.criteria.filter(({ command, before }) => command !== null && before === null);
  startPhase(step, "baseline", { criteria: idsOf(untried) });
}

export function onBaselineRun(step: Step, phase: Phase<"baseline">, { checks }: PhaseResults["baseline"]): void {
  const { baseCommit, headCommit } = step.run;
  recordEvidence(step, phase, checks);

  const install = checks.find(({ kind, verdict }) => kind === "install" && verdict !== "pass");
  if (install) {
    endPhase(step, phase, "failed", "The project's dependencies could not be installed");
    startBaseline(step);
    return openObstacle(
      step,
      "environment",
      "The project's dependencies cannot be installed, so no check can run.",
      describeFailure(install),
    );
  }

  const criteria = criteriaNamed(step, phase.spec.criteria);
  for (const criterion of criteria) {
    criterion.before = resultFor(criterion, checks, baseCommit)?.verdict ?? "inconclusive";
    // A check that is added midway says nothing about the head by passing on the base.
    if (criterion.before === "pass" && headCommit === baseCommit) markPassed(criterion, baseCommit);
  }
  const red = criteria.filter(({ before }) => before !== "pass");
  endPhase(step, phase, "passed", `${red.length} of ${counted(criteria.length, "check")} did not pass before any work`);

  if (step.run.stage !== "criteria") return;
  if (step.run.autonomy !== "supervised") return setStage(step, "plan");
  openCheckpoint(step, {
    type: "criteria",
    subject: { kind: "criteria" },
    question: "Do these criteria say what you want built?",
    context: "The run is verified only when every one of them passes on the delivered commit.",
    ...APPROVE_OR_SEND_BACK,
  });
}

export function onCriteriaAnswered(step: Step, { approved, text }: Reply): void {
  if (approved) setStage(step, "plan");
  else startCriteria(step, text);
}
