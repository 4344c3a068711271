import { useQuery } from "@tanstack/react-query";
import { queries } from "./queries";
import { useCan } from "./use-can";

/** How many open checkpoints of the organisation this person could answer. */
export function useWaitingCount(orgId: string): number {
  const { data: runs = [] } = useQuery(queries.runs(orgId));
  return useCan(orgId, "checkpoint.answer") ? runs.flatMap((run) => run.openCheckpoints).length : 0;
}
