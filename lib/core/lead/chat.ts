import { AppError } from "@/lib/contracts/errors";
import type { MessageStatus } from "@/lib/contracts/words";
import { commentsIn, resolveComments } from "../checkpoints/comments";
import type { Person } from "../state";
import { nextId, retire, type Step } from "../step";
import { describeRun } from "./describe-run";

const MAX_UNANSWERED = 20;

export function receiveMessage(step: Step, id: string, author: Person, text: string, comments: number[]): void {
  if (step.messages.length >= MAX_UNANSWERED) {
    throw new AppError(
      "rate_limited",
      `${MAX_UNANSWERED} messages already wait for the lead. Send this one when it has answered.`,
    );
  }
  step.messages.push({ id, from: "user", author, automatic: false, text, status: "queued", comments, at: step.now });
  step.events.push({ type: "message", messageId: id, from: "user", text });
}

/** The lead's own words go straight to the history, so they can never trigger it. */
export function say(step: Step, text: string, automatic = false): void {
  const id = nextId(step);
  step.history.messages.push({
    id,
    from: "lead",
    author: null,
    automatic,
    text,
    status: null,
    comments: [],
    at: step.now,
  });
  step.events.push({ type: "message", messageId: id, from: "lead", text });
}

export function markMessages(step: Step, ids: string[], status: MessageStatus): void {
  for (const message of step.messages.filter(({ id }) => ids.includes(id))) {
    message.status = status;
    step.events.push({ type: "message.status", messageId: message.id, status });
    if (status === "answered" || status === "applied") retire(message, step.messages, step.history.messages);
  }
}

/** No message goes unanswered: when the lead cannot, the engine says why, and where the run stands. */
export function answerAutomatically(step: Step, ids: string[], why: string): void {
  if (ids.length === 0) return;
  say(step, `${why} Nothing was changed. ${describeRun(step)}`.trim(), true);
  resolveComments(step, commentsIn(step, ids), `${why} Nothing was changed.`);
  markMessages(step, ids, "answered");
}
