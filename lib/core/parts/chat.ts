import { isAppError } from "@/lib/contracts/errors";
import { resolveComments } from "../checkpoints/comments";
import { rememberAnswer } from "../checkpoints/remember";
import { answerAutomatically, markMessages, receiveMessage, say } from "../lead/chat";
import { hasEnded } from "../lookup";
import type { Message, Person } from "../state";
import { nextId, type Step } from "../step";
import type { Parent } from "./family";
import { send } from "./letter";
import { hasOpenRun, manifestOf } from "./manifest";

/** A message to the parent goes to the lead of the part at work, and to every part that has yet to begin. */
export function passMessagesOn(step: Step): void {
  for (const message of [...step.messages]) passOn(step, message);
}

function passOn(step: Step, { id, author, text, comments }: Message): void {
  const { parts } = manifestOf(step);
  const open = parts.filter(hasOpenRun);
  const part = open.find(({ status }) => status === "active") ?? open[0];
  rememberAnswer(step, "Is there anything that every part should know?", text);

  if (!part || !author) {
    const why = "No part is running, so no lead can answer. Every part that begins from now on is told what you wrote.";
    return answerAutomatically(step, [id], why);
  }
  const note = `Passed on to the lead of part ${part.number}. Every part that begins from now on is told too.`;
  send(step, part.runId, { type: "parent.message", id: nextId(step), by: author, text });
  say(step, note, true);
  resolveComments(step, comments, note);
  markMessages(step, [id], "applied");
}

export function receiveFromParent(
  step: Step,
  { runId, part }: Parent,
  message: { id: string; by: Person; text: string },
): void {
  const refuse = (text: string) => send(step, runId, { type: "part.reply", part, text });
  if (hasEnded(step)) return refuse("This part ended before your message reached it.");
  try {
    receiveMessage(step, message.id, message.by, message.text, []);
  } catch (error) {
    if (!isAppError(error)) throw error;
    refuse(error.message);
  }
}

/** What the lead says about a message that came from the parent is said there too. */
export function passRepliesBack(step: Step, { runId, part }: Parent): void {
  const { messages } = step.history;
  if (!messages.some(({ id, from }) => from === "user" && id.startsWith(runId))) return;
  for (const { text } of messages.filter(({ from }) => from === "lead"))
    send(step, runId, { type: "part.reply", part, text });
}
