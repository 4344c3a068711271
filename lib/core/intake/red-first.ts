import { CANCEL_RUN } from "../checkpoints/obstacle";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { describeFailure } from "../checks/shortfall";
import { endRun } from "../control/end-run";
import { markPassed, resultFor } from "../gate/ratchet";
import { criteriaNamed, idsOf } from "../lookup";
import type { CheckResult, Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Criterion } from "../state";
import { setStage, type Step } from "../step";
import { counted } from "../text";

/** How often each fault goes back to the author before a person decides. */
export const RETURNS = { brokenCriteria: 2, vacuousCriteria: 1 };

const REWRITE = "Have them rewritten";
const GO_ON = "Go on with them as they are";

export function startCriteria(step: Step, feedback: string | null): void {
  setStage(step, "criteria");
  startPhase(step, "criteria", { feedback }, { agent: { role: "criteria", tier: "strong" } });
}

/** Runs, on the base commit, each check that has not run there yet. */
export function tryCriteriaOnBase(step: Step): void {
  const untried = step.criteria.filter(({ command, before }) => command !== null && before === null);
  startPhase(step, "baseline", { projectChecks: false, criteria: idsOf(untried) });
}

export function onCriteriaTried(step: Step, phase: Phase<"baseline">, checks: CheckResult[]): void {
  const { baseCommit, headCommit, stage } = step.run;
  const criteria = criteriaNamed(step, phase.spec.criteria);
  for (const criterion of criteria) {
    criterion.before = resultFor(criterion, checks, baseCommit)?.verdict ?? "inconclusive";
    // A check that is added midway says nothing about the head by passing on the base.
    if (criterion.before === "pass" && headCommit === baseCommit) markPassed(criterion, baseCommit);
  }

  const flaw = stage === "criteria" ? flawOf(step, checks) : null;
  const red = criteria.filter(({ before }) => before !== "pass");
  endPhase(
    step,
    phase,
    flaw ? "failed" : "passed",
    flaw?.summary ?? `${red.length} of ${counted(criteria.length, "check")} did not pass before any work`,
  );
  if (flaw) sendBack(step, flaw);
  else if (stage === "criteria") askAboutCriteria(step);
}

interface Flaw {
  count: keyof typeof RETURNS;
  summary: string;
  problem: string;
}

function flawOf({ criteria }: Step, checks: CheckResult[]): Flaw | null {
  const faultOf = (check: CheckResult) => check.ownFault ?? metricFault(check, criteria);
  const broken = checks.filter((check) => check.criterionId && faultOf(check));
  if (broken.length > 0) {
    const problems = broken.map(
      (check) =>
        `The check of ${check.criterionId} is red through a fault of its own: ${faultOf(check)}\n${describeFailure(check)}`,
    );
    return {
      count: "brokenCriteria",
      summary: `${counted(broken.length, "check is", "checks are")} broken.`,
      problem: problems.join("\n\n"),
    };
  }
  if (criteria.some(({ kind, before }) => kind !== "anti" && before !== null && before !== "pass")) return null;
  const problem =
    "No success check fails before any work, so passing them afterwards would prove nothing. At least one must fail now, and pass only once the brief is carried out.";
  return { count: "vacuousCriteria", summary: "No check is red before any work.", problem };
}

/** Such as `grep … | wc -l`, which under pipefail fails exactly when it counts nothing. */
function metricFault({ criterionId, exitCode, output }: CheckResult, criteria: Criterion[]): string | null {
  const isMetric = criteria.some(({ id, kind }) => id === criterionId && kind === "metric");
  const failsWithNumber = isMetric && exitCode !== 0 && /^\s*-?[\d.]+\s*$/.test(output);
  return failsWithNumber
    ? "It prints its number and then fails. A metric must exit with 0 whatever it measures."
    : null;
}

function sendBack(step: Step, { count, summary, problem }: Flaw): void {
  step.run.counts[count] += 1;
  if (step.run.counts[count] <= RETURNS[count]) return startCriteria(step, problem);
  openCheckpoint(step, {
    type: "decision",
    subject: { kind: "weak_criteria", problem },
    question: `${summary} What should happen to the criteria?`,
    context: problem,
    options: [REWRITE, GO_ON, CANCEL_RUN],
    recommendation: REWRITE,
  });
}

export function onWeakCriteriaAnswered(step: Step, problem: string, { approved, option, text }: Reply): void {
  if (option === CANCEL_RUN) return endRun(step, "cancelled");
  if (option === GO_ON || (option === null && approved)) return setStage(step, "plan");
  Object.assign(step.run.counts, { brokenCriteria: 0, vacuousCriteria: 0 });
  startCriteria(step, [problem, text].filter(Boolean).join("\n\n"));
}

function askAboutCriteria(step: Step): void {
  // With a plan already made, they are approved again together with it.
  if (step.run.autonomy !== "supervised" || step.tasks.length > 0) return setStage(step, "plan");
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
