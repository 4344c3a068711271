import { openObstacle } from "../checkpoints/obstacle";
import type { Shortfall } from "../checks/shortfall";
import { requestPlan } from "../planning/request-plan";
import type { Criterion, RunState } from "../state";
import type { Step } from "../step";

const MAX_VERIFY_ROUNDS = 3;

export const MEND_THE_FINDINGS = "Add tasks that mend what the findings show.";

export function unprovenCriteria({ criteria, run }: RunState): Criterion[] {
  return criteria.filter(({ verdict, commit }) => verdict !== "pass" || commit !== run.headCommit);
}

export function hasRoundsLeft({ run }: RunState): boolean {
  return run.counts.verifyRounds < MAX_VERIFY_ROUNDS;
}

export function sendBackToPlanner(step: Step, { summary, findings }: Shortfall): void {
  const stuck = !hasRoundsLeft(step);
  step.run.counts.verifyRounds += 1;
  requestPlan(step, {
    reason: `Verification: ${summary}.`,
    directions: [MEND_THE_FINDINGS],
    findings,
  });
  if (stuck)
    openObstacle(
      step,
      "stuck",
      `Verification still fails after ${MAX_VERIFY_ROUNDS} rounds of repairs.`,
      findings.join("\n\n"),
    );
}
