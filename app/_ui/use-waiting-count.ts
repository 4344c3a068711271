import { useQuery } from "@tanstack/react-query";
import { queries } from "./queries";

/** How many open checkpoints of the organisation this person can move on. */
export function useWaitingCount(orgId: string): number {
  const { data: runs = [] } = useQuery(queries.runs(orgId));
  return runs.flatMap((run) => run.openCheckpoints).filter(({ yours }) => yours).length;
}
