import type { LeadAnswer } from "@/lib/contracts/answers/lead";
import type { Decider } from "@/lib/contracts/words";
import { keepWithPeople } from "../by-hand/keep-with-people";
import { commentsIn, passCommentsOn, resolveComments } from "../checkpoints/comments";
import { passTurnToMerge } from "../gate/landing";
import { beginTrivialRunIfDue } from "../intake/triage";
import { castAdvanceVotes } from "../parts/advance-approval";
import type { Interruption, Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { askAgainIfDue } from "../planning/approval";
import { startPlannerIfDue } from "../planning/request-plan";
import { onOutOfBudget } from "../recovery/budget";
import { describeTrouble, onProviderTrouble } from "../recovery/provider";
import { recordDecision, type Step } from "../step";
import { act, describeAnswer, onlySpeaks } from "./actions";
import { answerAutomatically, markMessages, say } from "./chat";
import { type Occasion, refusalOf } from "./legality";
import { dueMoves, type Move } from "./moves";

const MAX_REFUSALS = 2;

/** Makes every move that the rules can make alone, then asks the lead about the most urgent of the rest. */
export function steer(step: Step): void {
  for (;;) {
    keepWithPeople(step);
    beginTrivialRunIfDue(step);
    passTurnToMerge(step);
    askAgainIfDue(step);
    castAdvanceVotes(step);
    startPlannerIfDue(step);

    const moves = dueMoves(step);
    const routine =
      step.settings.askLead === "always" ? undefined : moves.find(({ needsJudgement }) => !needsJudgement);
    if (routine) {
      carryOut(step, routine.suggestion, routine, "rule", routine.suggestion.reasoning);
      continue;
    }

    const [move] = moves;
    if (!move || step.phases.some(({ kind }) => kind === "lead")) return;
    focusOn(step, move);
    if (step.run.agenda.refusals.length < MAX_REFUSALS) return askLead(step, move);
    standIn(step, move);
  }
}

/** Refusals count against one question only. */
function focusOn({ run: { agenda } }: Step, { trigger, taskId, messageIds }: Move): void {
  const question = [trigger, taskId, ...messageIds].join(" ");
  if (agenda.question !== question) Object.assign(agenda, { question, refusals: [] });
}

function askLead(step: Step, { trigger, taskId, suggestion, messageIds }: Move): void {
  startPhase(step, "lead", { trigger, taskId, suggestion, messageIds }, { agent: { role: "lead", tier: "standard" } });
  markMessages(step, messageIds, "read");
}

function standIn(step: Step, move: Move): void {
  const why = `The lead gave no usable answer in ${MAX_REFUSALS} tries`;
  settle(step, move);
  carryOut(
    step,
    move.suggestion,
    move,
    "rule",
    `${why}, so the engine made the suggested move. ${move.suggestion.reasoning}`,
  );
  answerAutomatically(step, move.messageIds, `${why}.`);
}

function carryOut(step: Step, answer: LeadAnswer, occasion: Occasion, by: Decider, reason: string): void {
  if (answer.action !== "checkpoint") step.run.counts.cycle += 1;
  recordDecision(step, {
    by,
    who: null,
    trigger: occasion.trigger,
    summary: describeAnswer(answer),
    reason,
    refusal: null,
  });
  act(step, answer, occasion);
}

/** The occasion is dealt with. */
function settle({ run: { agenda } }: Step, { trigger }: Occasion): void {
  agenda.refusals = [];
  if (trigger === "answer") agenda.answerForLead = false;
}

export function onLeadAnswered(step: Step, phase: Phase<"lead">, answer: LeadAnswer): void {
  const { trigger, taskId, messageIds } = phase.spec;
  const occasion = { trigger, taskId, messageIds: [...messageIds] };
  const summary = describeAnswer(answer);
  const reply = answer.reply?.trim();
  const refusal = refusalOf(step, answer, occasion);

  if (refusal) {
    endPhase(step, phase, "failed", `${summary} was refused: ${refusal}`);
    recordDecision(step, { by: "lead", who: null, trigger, summary, reason: answer.reasoning, refusal });
    // Any other refused reply would speak of something that did not happen.
    if (reply && onlySpeaks(answer) && step.run.agenda.refusals.length === 0) say(step, reply);
    return refuse(step, occasion, `${summary}: ${refusal}`);
  }

  endPhase(step, phase, "passed", summary);
  settle(step, occasion);
  if (reply || messageIds.length > 0) say(step, reply || answer.reasoning.trim() || `${summary}.`);
  carryOut(step, answer, occasion, "lead", answer.reasoning);
  const comments = commentsIn(step, occasion.messageIds);
  const tasks = step.tasks.filter(({ id }) => answer.action === "execute_task" && id === answer.task_id);
  if (answer.action === "replan") passCommentsOn(step, comments);
  else resolveComments(step, comments, reply || answer.reasoning, tasks);
  markMessages(step, occasion.messageIds, onlySpeaks(answer) ? "answered" : "applied");
}

function refuse(step: Step, { messageIds }: Occasion, why: string): void {
  step.run.agenda.refusals.push(why);
  markMessages(step, messageIds, "queued");
}

/** A lead's phase is never held: the run moves on meanwhile, so its question is put afresh. */
export function onLeadInterrupted(step: Step, phase: Phase<"lead">, interruption: Interruption): void {
  const messageIds = [...phase.spec.messageIds];
  if (interruption.type === "stopped") {
    endPhase(step, phase, "cancelled", "Stopped");
    return markMessages(step, messageIds, "queued");
  }
  if (interruption.type !== "budget" && interruption.type !== "provider") {
    endPhase(step, phase, "failed", interruption.detail);
    return refuse(step, phase.spec, interruption.detail);
  }

  const why = interruption.type === "budget" ? "The budget is spent." : describeTrouble(interruption);
  endPhase(step, phase, "failed", why);
  if (messageIds.length > 0) return answerAutomatically(step, messageIds, `The lead cannot be reached. ${why}`);
  if (interruption.type === "budget") onOutOfBudget(step, interruption);
  else onProviderTrouble(step, interruption);
}
