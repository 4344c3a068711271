import { AppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import { dismissLead } from "../lead/dismiss";
import type { Subject } from "../subject";
import type { Checkpoint, Person } from "../state";
import { recordCommand, type Step } from "../step";
import { listed, oneLine } from "../text";
import { passCommentsOn } from "./comments";
import { applyAnswer } from "./effects";
import { closeCheckpoint, mustBeOpen } from "./open";
import { readAnswer, type Reply } from "./read-answer";
import { rememberAnswer } from "./remember";
import { addVote, hasEnoughVotes, isVote, setVotes, whyNoVote } from "./votes";

/** The choice itself matters to later roles, even with no text. */
const ALWAYS_REMEMBERED: Subject["kind"][] = ["lead", "new_scope"];

export function answerCheckpoint(
  step: Step,
  by: Person,
  checkpointId: string,
  answer: CheckpointAnswer,
  comments: number[] = [],
): void {
  const checkpoint = mustBeOpen(step, checkpointId);
  const reply = readAnswer(checkpoint, answer);
  if (typeof reply === "string") throw new AppError("invalid", reply);
  const noVote = isVote(checkpoint, reply) && whyNoVote(step, checkpoint, by);
  if (noVote) throw noVote;

  const summary =
    reply.option ?? (answer.decision === "answer" ? "Answered" : reply.approved ? "Approved" : "Sent back");
  const { kind } = checkpoint.subject;
  recordCommand(step, by, `${summary}: ${oneLine(checkpoint.question, 160)}`, reply.text ?? "");
  // An interview keeps its own answers.
  if (kind !== "interview" && (reply.text || ALWAYS_REMEMBERED.includes(kind))) {
    rememberAnswer(step, checkpoint.question, [summary, reply.text].filter(Boolean).join(": "));
  }

  if (!isVote(checkpoint, reply)) {
    settle(step, checkpoint, reply, by, summary);
    return passCommentsOn(step, comments);
  }
  addVote(step, checkpoint, by, reply.text);
  settleIfApproved(step, checkpoint);
}

/** Fewer approvals may be needed now, or a voter may no longer count. */
export function recountApprovals(step: Step): void {
  for (const checkpoint of step.checkpoints.filter(({ votes }) => votes.length > 0)) {
    if (!step.checkpoints.includes(checkpoint)) continue;
    setVotes(step, checkpoint, checkpoint.votes);
    settleIfApproved(step, checkpoint);
  }
}

function settleIfApproved(step: Step, checkpoint: Checkpoint): void {
  const last = checkpoint.votes.at(-1);
  if (!last || !hasEnoughVotes(step, checkpoint)) return;
  const together = { id: last.by.id, name: listed(checkpoint.votes.map(({ by }) => by.name)) };
  settle(step, checkpoint, { approved: true, option: null, text: last.text }, together, "Approved");
}

function settle(step: Step, checkpoint: Checkpoint, reply: Reply, by: Person, summary: string): void {
  closeCheckpoint(step, checkpoint, { summary, text: reply.text, by: by.name });
  // A lead that is deciding now has not seen this answer, and could undo it.
  dismissLead(step, "People answered a checkpoint meanwhile, so the lead is asked afresh");
  applyAnswer(step, checkpoint, reply, by);
}
