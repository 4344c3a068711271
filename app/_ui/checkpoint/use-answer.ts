import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { isAppError } from "@/lib/contracts/errors";
import type { CheckpointAnswer, CheckpointView } from "@/lib/contracts/runs";
import { api } from "../api";

export function useAnswer(
  checkpoint: CheckpointView,
  runId: string,
  orgId: string,
): UseMutationResult<unknown, Error, CheckpointAnswer> {
  return useAnswerBy((given) => api.answerCheckpoint(checkpoint.id, given), runId, orgId);
}

/** An answer stays pending until the run and its organisation have been read again. */
export function useAnswerBy<Given>(
  send: (given: Given) => Promise<unknown>,
  runId: string,
  orgId: string,
): UseMutationResult<unknown, Error, Given> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: send,
    onError(error) {
      // Someone else was first, so the form is about to disappear. A toast outlives it.
      if (isAppError(error) && error.code === "conflict") toast.error(error.message);
    },
    onSettled: () =>
      Promise.all([
        client.invalidateQueries({ queryKey: ["run", runId] }),
        client.invalidateQueries({ queryKey: ["org", orgId] }),
      ]),
  });
}
