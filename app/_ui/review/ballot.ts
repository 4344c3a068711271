import { useQuery } from "@tanstack/react-query";
import type { CheckpointView, RunView } from "@/lib/contracts/runs";
import { api } from "../api";
import { queries } from "../queries";

/** A change of policy or of members adds nothing to the log of a run that has no votes yet. */
const POLICY_REFRESH_MS = 15_000;

export interface Ballot {
  required: number;
  votes: CheckpointView["votes"];
  /** The ids of those whose approval counts and is not yet given. */
  awaited: string[];
  me: string;
  mayVote: boolean;
}

function ballotOf({ required, eligible }: RunView["approvals"], votes: Ballot["votes"], me: string): Ballot {
  const awaited = eligible.filter((id) => !votes.some(({ userId }) => userId === id));
  return { required, votes, awaited, me, mayVote: awaited.includes(me) };
}

/** Null until the run and the account have loaded. On the run's page, the run is the copy that its stream refreshes. */
export function useBallot(runId: string, checkpoint?: CheckpointView): Ballot | null {
  const { data: account } = useQuery(queries.account());
  const { data: run } = useQuery({
    queryKey: ["run", runId, "view"],
    queryFn: () => api.getRun(runId),
    refetchInterval: POLICY_REFRESH_MS,
  });
  return account && run && checkpoint ? ballotOf(run.approvals, checkpoint.votes, account.id) : null;
}
