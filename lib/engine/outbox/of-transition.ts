import { ENDED_STATUSES } from "@/lib/contracts/words";
import type { Transition } from "@/lib/core/decide";
import type { Transaction } from "@/lib/platform/database/transactions";
import { queueIssueComment, queuePullRequestOf, queuePullRequestRecall } from "../git-host/queue";
import { queueCheckpointNotice, queueFinishNotice } from "../notices/of-run";
import type { LoadedRun } from "../store/load-state";
import { queueCheckpointWebhooks, queueRunWebhooks } from "../webhooks/queue";

/** Queues what the world outside is to hear of a decision. Most decisions cost no query here. */
export async function queueOutgoing(
  tx: Transaction,
  { state: before, row }: LoadedRun,
  { state }: Transition,
): Promise<void> {
  const { run, checkpoints } = state;
  for (const checkpoint of checkpoints.filter(({ id }) => !before.checkpoints.some((old) => old.id === id))) {
    await queueCheckpointNotice(tx, row, run, checkpoint);
    await queueCheckpointWebhooks(tx, row, checkpoint);
  }

  // Fifty parts would be fifty of everything. Their parent says when all is done.
  if (run.parent || run.status === before.run.status) return;
  const hadEnded = ENDED_STATUSES.includes(before.run.status);
  if (run.status === "verified" || run.status === "unverified") {
    await queueFinishNotice(tx, row, state);
    await queuePullRequestOf(tx, row, run);
  } else if (hadEnded || run.status === "cancelled") await queuePullRequestRecall(tx, row.orgId, row.id);
  const hasEnded = ENDED_STATUSES.includes(run.status);
  if (hasEnded) await queueRunWebhooks(tx, { orgId: row.orgId, runId: row.id }, "run.finished");
  if (hasEnded || hadEnded) await queueIssueComment(tx, row.id);
}
