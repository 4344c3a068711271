import type { Run } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";
import { markDue, markDueNow } from "../outbox/rows";
import type { LoadedRun } from "../store/load-state";

/** A run has one row for its pull request, however often it is asked for. Call this under the run's lock. */
export async function queuePullRequest(tx: Transaction, orgId: string, runId: string): Promise<void> {
  const { count: made } = await tx.pullRequest.createMany({ data: { id: runId, orgId }, skipDuplicates: true });
  if (made > 0) return;
  // A try clears the problem as it begins, so a row that has one is in no worker's hands.
  const { count: resting } = await tx.pullRequest.updateMany({
    where: { id: runId, problem: { not: null } },
    data: { problem: null },
  });
  await (resting > 0 ? markDueNow : markDue)(tx, "PullRequest", runId);
}

/** A run has finished. Its pull request is opened if that needs no request, or brought up to date if there is one. */
export async function queuePullRequestOf(tx: Transaction, row: LoadedRun["row"], run: Run): Promise<void> {
  if (row.project.sealedImportToken === null || run.headCommit === run.baseCommit) return;
  const isWanted = await tx.run.count({
    where: {
      id: run.id,
      OR: [
        { pullRequest: { isNot: null } },
        { issue: { isNot: null } },
        { project: { gitHost: { pullRequests: "automatic" } } },
      ],
    },
  });
  if (isWanted) await queuePullRequest(tx, row.orgId, run.id);
}

/** A run was sent back or cancelled. A pull request that exists, or may be on its way, is to say so. */
export async function queuePullRequestRecall(tx: Transaction, orgId: string, runId: string): Promise<void> {
  const where = { id: runId, OR: [{ number: { not: null } }, { dueAt: { not: null } }] };
  if (await tx.pullRequest.count({ where })) await queuePullRequest(tx, orgId, runId);
}

/** Does nothing for a run that came from no issue. */
export async function queueIssueComment(tx: Transaction, runId: string): Promise<void> {
  const issue = await tx.issueRun.findFirst({ where: { runId }, select: { id: true } });
  if (issue) await markDue(tx, "IssueRun", issue.id);
}
