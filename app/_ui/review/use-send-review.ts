import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { isAppError } from "@/lib/contracts/errors";
import type { NewComment, NewReview } from "@/lib/contracts/reviews";
import type { CheckpointView } from "@/lib/contracts/runs";
import { api } from "../api";
import { type Draft, useDrafts } from "./drafts";

/** Whether a review answers this checkpoint: it asks about code or about a plan, which is what comments are on. */
export function takesReview({ form, type, commits }: CheckpointView): boolean {
  return form === "approval" && (commits !== null || type === "plan");
}

/** Sends a verdict with the run's drafts. They are forgotten only once the server has them. */
export function useSendReview(
  runId: string,
  orgId: string,
): UseMutationResult<void, Error, Omit<NewReview, "comments">> {
  const client = useQueryClient();
  const { written, remove } = useDrafts(runId);
  return useMutation({
    async mutationFn(review) {
      await api.sendReview(runId, { ...review, comments: written.map(commentOf) });
      remove(written.map(({ id }) => id));
    },
    onError(error) {
      // If someone else was first, the form is about to disappear. A toast outlives it.
      if (isAppError(error) && error.code === "conflict") toast.error(error.message);
    },
    onSettled: () =>
      Promise.all([
        client.invalidateQueries({ queryKey: ["run", runId] }),
        client.invalidateQueries({ queryKey: ["org", orgId] }),
      ]),
  });
}

function commentOf({ anchor, replyTo, text }: Draft): NewComment {
  return { on: replyTo === null ? anchor : { kind: "comment", number: replyTo }, text };
}
