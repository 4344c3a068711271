import { giveBack } from "../by-hand/keep-with-people";
import { endRun } from "../control/end-run";
import { onStopAnswered } from "../control/pause";
import { onTestChangeAnswered } from "../gate/landing";
import { onInterviewAnswered } from "../intake/interview";
import { onCriteriaAnswered, onWeakCriteriaAnswered } from "../intake/red-first";
import { goOnWithout, onMilestoneAnswered, onNewScopeAnswered } from "../milestones/propose";
import { onNetworkAnswered } from "../network/ask";
import { onPartsAnswered } from "../parts/propose-parts";
import { onStoppedPartAnswered } from "../parts/stopped-part";
import { onPlanAnswered } from "../planning/approval";
import { requestPlan } from "../planning/request-plan";
import { tryProvidersAgain } from "../recovery/breaker";
import { doubledBudget, setBudget } from "../recovery/budget";
import type { Checkpoint, Person } from "../state";
import type { Step } from "../step";
import type { Subject } from "../subject";
import { onConfirmationAnswered } from "../verification/confirmation";
import { onDeliveryAnswered } from "../verification/delivery";
import { onApplyAnswered } from "../workflows/pipeline/apply";
import { ACCEPT_UNVERIFIED, CANCEL_RUN, GO_ON_WITHOUT, resetCounts } from "./obstacle";
import type { Reply } from "./read-answer";

type Effect<Kind extends Subject["kind"]> = (
  step: Step,
  subject: Extract<Subject, { kind: Kind }>,
  reply: Reply,
  answered: { by: Person; checkpoint: Checkpoint },
) => void;

/** Closing a checkpoint lets held phases go on, so some answers have nothing more to do. */
const nothingMore = (): void => undefined;

const EFFECTS: { [Kind in Subject["kind"]]: Effect<Kind> } = {
  criteria: (step, _, reply) => onCriteriaAnswered(step, reply),
  interview: (step, _, reply, { by }) => onInterviewAnswered(step, reply, by),
  weak_criteria: (step, { problem }, reply) => onWeakCriteriaAnswered(step, problem, reply),
  plan: (step, subject, reply, { by }) => onPlanAnswered(step, subject, reply, by.name),
  taken_over: giveBack,
  test_change: onTestChangeAnswered,
  apply: onApplyAnswered,
  delivery: (step, _, reply, { by }) => onDeliveryAnswered(step, reply, by),
  milestone: (step, { milestoneId }, reply) => onMilestoneAnswered(step, milestoneId, reply),
  new_scope: (step, { proposals }, reply) => onNewScopeAnswered(step, proposals, reply),
  confirmation: (step, subject, reply, { by }) => onConfirmationAnswered(step, subject, reply, by),
  stop: (step, _, reply) => onStopAnswered(step, reply.option),
  run_budget: (step, { spent }, { budget }) => setBudget(step, budget ?? doubledBudget(step, spent)),
  parts: (step, _, reply) => onPartsAnswered(step, reply),
  stopped_part: (step, { part }, reply) => onStoppedPartAnswered(step, part, reply),
  organisation_budget: nothingMore,
  network: onNetworkAnswered,
  provider: tryProvidersAgain,

  lead({ run }) {
    run.agenda.answerForLead = true;
  },

  wrong_check(step, { taskKey, complaint }, { approved }) {
    const task = step.tasks.find(({ key }) => key === taskKey);
    if (!approved)
      return void task?.guidance.push(
        "People have looked at the check that was called wrong, and it stands. Make it pass as it is.",
      );
    const direction = `Correct the check through criteria_changes, keeping what its criterion demands. What is said to be wrong: ${complaint}`;
    requestPlan(step, { reason: "People agreed that a check should be rewritten.", directions: [direction] });
  },

  obstacle(step, obstacle, { option }, { checkpoint }) {
    if (option === CANCEL_RUN) return endRun(step, "cancelled");
    if (option === ACCEPT_UNVERIFIED) return endRun(step, "unverified");
    tryProvidersAgain(step);
    resetCounts(step, obstacle, checkpoint.type);
    if (option === GO_ON_WITHOUT && obstacle.milestoneId) goOnWithout(step, obstacle.milestoneId);
  },
};

export function applyAnswer(step: Step, checkpoint: Checkpoint, reply: Reply, by: Person): void {
  const effect = EFFECTS[checkpoint.subject.kind] as Effect<Subject["kind"]>;
  effect(step, checkpoint.subject, reply, { by, checkpoint });
}
