import { AppError } from "@/lib/contracts/errors";
import type { Subject } from "../subject";
import type { Checkpoint } from "../state";
import { nextId, retire, type Step } from "../step";

type Question = Pick<Checkpoint, "type" | "subject" | "question" | "context" | "options" | "recommendation"> &
  Partial<Pick<Checkpoint, "commits">>;

export const APPROVE_OR_SEND_BACK = { options: ["Approve", "Request changes"], recommendation: "Approve" };

export function openCheckpoint(step: Step, question: Question): Checkpoint {
  const checkpoint: Checkpoint = {
    commits: null,
    ...question,
    id: nextId(step),
    votes: [],
    status: "open",
    resolution: null,
    openedAt: step.now,
    closedAt: null,
  };
  step.checkpoints.push(checkpoint);
  step.events.push({
    type: "checkpoint.opened",
    checkpointId: checkpoint.id,
    checkpointType: checkpoint.type,
    question: checkpoint.question,
  });
  return checkpoint;
}

/** Sessions that run side by side meet the same trouble. People are asked about it once. */
export function openOnce(step: Step, question: Question): void {
  if (!step.checkpoints.some((open) => open.question === question.question)) openCheckpoint(step, question);
}

export function closeCheckpoint(
  step: Step,
  checkpoint: Checkpoint,
  resolution: NonNullable<Checkpoint["resolution"]>,
): void {
  Object.assign(checkpoint, { status: "closed", resolution, closedAt: step.now });
  retire(checkpoint, step.checkpoints, step.history.checkpoints);
  step.events.push({ type: "checkpoint.closed", checkpointId: checkpoint.id });
}

/** Closes the checkpoints whose question no longer stands. */
export function withdrawCheckpoints(step: Step, which: (subject: Subject) => boolean, why: string): void {
  for (const checkpoint of step.checkpoints.filter(({ subject }) => which(subject))) {
    closeCheckpoint(step, checkpoint, { summary: why, text: null, by: null });
  }
}

export function mustBeOpen({ checkpoints }: Step, checkpointId: string): Checkpoint {
  const checkpoint = checkpoints.find(({ id }) => id === checkpointId);
  if (!checkpoint) throw new AppError("conflict", "This checkpoint is already closed.");
  return checkpoint;
}
