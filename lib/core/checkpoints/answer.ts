import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import { endRun } from "../control/end-run";
import { onStopAnswered } from "../control/pause";
import { onCriteriaAnswered } from "../intake/criteria";
import { dismissLead } from "../lead/dismiss";
import { goOnWithout, onMilestoneAnswered, onNewScopeAnswered } from "../milestones/propose";
import { onPlanAnswered } from "../planning/approval";
import { requestPlan } from "../planning/request-plan";
import { doubledBudget, setBudget } from "../recovery/budget";
import type { Checkpoint, Person, Subject } from "../state";
import { recordCommand, type Step } from "../step";
import { oneLine } from "../text";
import { onConfirmationAnswered } from "../verification/verify";
import { ACCEPT_UNVERIFIED, CANCEL_RUN, GO_ON_WITHOUT, resetCounts } from "./obstacle";
import { closeCheckpoint } from "./open";
import { readAnswer, type Reply } from "./read-answer";

const ANSWERS_KEPT = 30;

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
  plan: (step, { criteriaChanges }, reply) => onPlanAnswered(step, criteriaChanges, reply),
  milestone: (step, { milestoneId }, reply) => onMilestoneAnswered(step, milestoneId, reply),
  new_scope: (step, { proposals }, reply) => onNewScopeAnswered(step, proposals, reply),
  confirmation: (step, subject, reply, { by }) => onConfirmationAnswered(step, subject, reply, by),
  stop: (step, _, reply) => onStopAnswered(step, reply.option),
  run_budget: (step, { spent }, { budget }) => setBudget(step, budget ?? doubledBudget(step, spent)),
  organisation_budget: nothingMore,
  provider: nothingMore,

  lead({ run }) {
    run.agenda.answerForLead = true;
  },

  wrong_check(step, { taskKey, complaint }, { approved }) {
    const task = step.tasks.find(({ key }) => key === taskKey);
    if (!approved)
      return void task?.guidance.push(
        "People have looked at the check that was called wrong, and it stands. Make it pass as it is.",
      );
    const direction = `Correct the check through criteria_changes, keeping what its criterion demands. The executor said: ${complaint}`;
    requestPlan(step, { reason: "People agreed that a check should be rewritten.", directions: [direction] });
  },

  obstacle(step, obstacle, { option }, { checkpoint }) {
    if (option === CANCEL_RUN) return endRun(step, "cancelled");
    if (option === ACCEPT_UNVERIFIED) return endRun(step, "unverified");
    resetCounts(step, obstacle, checkpoint.type);
    if (option === GO_ON_WITHOUT && obstacle.milestoneId) goOnWithout(step, obstacle.milestoneId);
  },
};

export function answerCheckpoint(step: Step, by: Person, checkpointId: string, answer: CheckpointAnswer): void {
  const checkpoint = step.checkpoints.find(({ id }) => id === checkpointId);
  if (!checkpoint) throw new AppError("conflict", "This checkpoint is already closed.");
  const reply = readAnswer(checkpoint, answer);
  if (typeof reply === "string") throw new AppError("invalid", reply);

  const summary =
    reply.option ?? (answer.decision === "answer" ? "Answered" : reply.approved ? "Approved" : "Sent back");
  closeCheckpoint(step, checkpoint, { summary, text: reply.text, by: by.name });
  recordCommand(step, by, `${summary}: ${oneLine(checkpoint.question, 160)}`, reply.text ?? "");
  if (reply.text || checkpoint.subject.kind === "lead" || checkpoint.subject.kind === "new_scope") {
    rememberAnswer(step, checkpoint.question, [summary, reply.text].filter(Boolean).join(": "));
  }
  // A lead that is deciding now has not seen this answer, and could undo it.
  dismissLead(step, "People answered a checkpoint meanwhile, so the lead is asked afresh");

  const effect = EFFECTS[checkpoint.subject.kind] as Effect<Subject["kind"]>;
  effect(step, checkpoint.subject, reply, { by, checkpoint });
}

function rememberAnswer({ run: { agenda } }: Step, question: string, answer: string): void {
  agenda.answers = [...agenda.answers, { question, answer }].slice(-ANSWERS_KEPT);
}
