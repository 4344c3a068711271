import { openObstacle } from "../../checkpoints/obstacle";
import { isHeld, taskOf } from "../../lookup";
import { stopPhase } from "../../phases/lifecycle";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { interruptAttempt } from "../../tasks/attempts";
import { bullets } from "../../text";
import { buildersOf, isUnderReview } from "../peer-review/lookup";
import { askForPeerReview, hasCyclesLeft } from "../peer-review/triggers";
import { startCombining } from "./combine";
import { crewOf } from "./lookup";
import { hasNews, startMember } from "./members";
import type { Crew } from "./state";

export const REVIEW_INTERVAL_MS = 15 * 60_000;
const MAX_REJECTIONS = 3;
const MAX_UNREAD_REVIEWS = 3;

/** Done means: every agent is complete, no review is due or open, and the last, of exactly this work, approves. */
export function steerCrew(step: Step, attempt: Attempt): void {
  const { crew } = attempt;
  if (crew?.stage !== "building" || attempt.candidate) return;
  if (crew.awaitsVerdict && !isUnderReview(attempt) && weighFinalReview(step, attempt, crew))
    return startCombining(step, attempt);

  for (const member of crew.members)
    if (member.status === "complete" && hasNews(step, attempt, member)) startMember(step, attempt, member, "begin");
  const isWorking = crew.members.some(({ status }) => status === "working");
  keepTime(step, attempt, crew, isWorking);
  if (isWorking || isUnderReview(attempt)) return;

  // What an unfinished crew has made is combined too, for the next attempt to start from.
  if (crew.members.some(({ status }) => status !== "complete")) return startCombining(step, attempt);
  crew.awaitsVerdict = true;
  askForPeerReview(attempt, { cause: "complete", seat: null, text: "" });
}

/** Returns whether the building is over, one way or the other. */
function weighFinalReview(step: Step, attempt: Attempt, crew: Crew): boolean {
  const { decision, reviews = [] } = attempt.peerReviews.cycles.at(-1) ?? {};
  crew.awaitsVerdict = false;
  crew.unreadReviews = decision === "unread" ? crew.unreadReviews + 1 : 0;
  if (decision === "warn" || decision === "pause") return ++crew.rejections >= MAX_REJECTIONS;

  if (crew.unreadReviews >= MAX_UNREAD_REVIEWS) {
    crew.unreadReviews = 0;
    const { id, key } = taskOf(step, attempt);
    const question = `The peer reviewers of ${id} gave no usable review in ${MAX_UNREAD_REVIEWS} rounds.`;
    const details = reviews.filter(({ verdict }) => verdict === null).map(({ summary }) => summary);
    openObstacle(step, "stuck", question, bullets(details), { taskKey: key, attemptId: attempt.id });
  }
  return decision === "continue";
}

/** The interval starts afresh after every cycle, and whenever the run has been held. */
function keepTime(step: Step, attempt: Attempt, crew: Crew, isWorking: boolean): void {
  if (crew.reviewAt !== null && crew.reviewAt <= step.now && isWorking && !isUnderReview(attempt))
    askForPeerReview(attempt, { cause: "time", seat: null, text: "" });
  const isRunning = isWorking && hasCyclesLeft(attempt) && !isUnderReview(attempt) && !isHeld(step);
  crew.reviewAt = isRunning ? (crew.reviewAt ?? step.now + REVIEW_INTERVAL_MS) : null;
}

/** Agents that have not begun will read it anyway, and those that are complete are sent back by `steerCrew`. */
export function guideCrew(step: Step, attempt: Attempt): void {
  const crew = crewOf(attempt);
  if (crew.stage === "combining") {
    interruptAttempt(step, attempt, "The task went back to its crew with new guidance");
    crew.stage = "building";
  }
  for (const { phase } of buildersOf(step, attempt)) if (phase) stopPhase(step, phase);
}
