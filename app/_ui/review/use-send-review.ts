import type { UseMutationResult } from "@tanstack/react-query";
import type { NewComment, NewReview } from "@/lib/contracts/reviews";
import type { CheckpointView } from "@/lib/contracts/runs";
import { api } from "../api";
import { useAnswerBy } from "../checkpoint/use-answer";
import { type Draft, useDrafts } from "./drafts";

/** Whether a review answers this checkpoint: it asks about code or about a plan, which is what comments are on. */
export function takesReview({ form, type, commits }: CheckpointView): boolean {
  return form === "approval" && (commits !== null || type === "plan");
}

/** Sends a verdict with the run's drafts. They are forgotten only once the server has them. */
export function useSendReview(
  runId: string,
  orgId: string,
): UseMutationResult<unknown, Error, Omit<NewReview, "comments">> {
  const { written, remove } = useDrafts(runId);
  async function send(review: Omit<NewReview, "comments">): Promise<void> {
    await api.sendReview(runId, { ...review, comments: written.map(commentOf) });
    remove(written.map(({ id }) => id));
  }
  return useAnswerBy(send, runId, orgId);
}

function commentOf({ anchor, replyTo, text }: Draft): NewComment {
  return { on: replyTo === null ? anchor : { kind: "comment", number: replyTo }, text };
}
