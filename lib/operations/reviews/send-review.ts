import { AppError } from "@/lib/contracts/errors";
import { MAX_REQUEST_LENGTH, type NewComment, type NewReview } from "@/lib/contracts/reviews";
import type { CheckpointAnswer } from "@/lib/contracts/runs";
import { formOf } from "@/lib/core/checkpoints/form";
import type { Command } from "@/lib/core/input";
import { type PlacedComment, spellOut } from "@/lib/core/review/spell-out";
import type { Person } from "@/lib/core/state";
import { applyOnce } from "@/lib/engine/apply-input";
import { announceEvents } from "@/lib/engine/events";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { mustBeAnswerable } from "../checkpoints/answerable";
import { DEMO_CANNOT_CHANGE_COURSE } from "../runs/change-course";
import { personOf } from "../runs/person-of";
import { placeComments } from "./place-comments";
import { storeComments } from "./store-comments";

/** The comments and the verdict are one transaction, so a refused review stores nothing. Returns their numbers. */
export async function sendReview(actor: Actor, runId: string, review: NewReview): Promise<{ comments: number[] }> {
  const { orgId } = await authorise(actor, "run.review", "run", runId);
  const { verdict, text, comments: given = [] } = review;
  const overall: NewComment[] = text ? [{ on: { kind: "run" }, text }] : [];
  const comments = await placeComments(orgId, runId, [...overall, ...given]);

  let stored: PlacedComment[] = [];
  const decided = await applyOnce(orgId, runId, async (tx) => {
    const requested = verdict === "request_changes";
    stored = await storeComments(tx, { orgId, runId }, { author: actor, comments, requested });
    return verdict === "comment" ? null : commandFor(tx, runId, personOf(actor), review, stored);
  });
  if (!decided) announceEvents(runId);
  return { comments: stored.map(({ number }) => number) };
}

async function commandFor(
  tx: Transaction,
  runId: string,
  by: Person,
  { verdict, checkpointId, text: note }: NewReview,
  stored: PlacedComment[],
): Promise<Command> {
  const comments = stored.map(({ number }) => number);
  if (checkpointId) {
    const answer: CheckpointAnswer =
      verdict === "approve" ? { decision: "approve", text: note } : { decision: "reject", text: requestOf(stored) };
    const { subject } = await mustBeAnswerable(tx, runId, checkpointId, answer);
    if (formOf(subject) !== "approval") {
      throw new AppError("invalid", "This checkpoint asks for an answer, not for a review.");
    }
    return { type: "checkpoint.answer", by, checkpointId, answer, comments };
  }

  const { status, project } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { status: true, project: { select: { demo: true } } },
  });
  if (project.demo) throw new AppError("conflict", DEMO_CANNOT_CHANGE_COURSE);
  const request = { by, text: requestOf(stored), comments };
  return status === "verified" || status === "unverified"
    ? { type: "run.reopen", ...request }
    : { type: "message.send", id: newId("message"), ...request };
}

function requestOf(comments: PlacedComment[]): string {
  const text = spellOut(comments);
  if (text.length <= MAX_REQUEST_LENGTH) return text;
  throw new AppError(
    "invalid",
    `A request for changes has at most ${MAX_REQUEST_LENGTH} characters, and these comments make ${text.length}.`,
  );
}
