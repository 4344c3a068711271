import { AppError } from "@/lib/contracts/errors";
import { isPageOf, pullRequestUrl } from "@/lib/core/git-host/addresses";
import { commitStatusOf, pullRequestText } from "@/lib/core/git-host/pull-request-text";
import { pushRunBranch, upstreamBase } from "@/lib/git/push-upstream";
import { REMOTE_LIMITS, type RemoteGit, withRemotes } from "@/lib/git/remote";
import { repositoryOf } from "@/lib/git/repository";
import { hostApi } from "@/lib/integrations/git-host";
import { HOST_CALL_SECONDS } from "@/lib/integrations/git-host/host-fetch";
import type { PullRequest } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Outbox, sendDue, settle } from "../outbox/rows";
import { readReport } from "../report/read-report";
import { runUrl } from "../run-url";
import { queueRunWebhooks } from "../webhooks/queue";
import { writingConnectionOf } from "./connection";
import { queueIssueComment } from "./queue";
import { type Trouble, troubleOf } from "./trouble";

/** The last try comes about half an hour after the first. */
const OUTBOX: Outbox = {
  table: "PullRequest",
  maxTries: 8,
  firstWaitSeconds: 15,
  longestTrySeconds: REMOTE_LIMITS.seconds + 4 * HOST_CALL_SECONDS,
};

export function openPullRequests(until?: AbortSignal): Promise<boolean> {
  return sendDue(OUTBOX, async (row: PullRequest) => {
    const about = { orgId: row.orgId, runId: row.id };
    const trouble = await bringUpToDate(row, until).then(
      () => null,
      (error: unknown) => troubleOf(error, about),
    );
    await recordTry(row, trouble);
  });
}

/** Every step may be done again: it first asks the host what an earlier try has left there. */
async function bringUpToDate({ id: runId, orgId, ...known }: PullRequest, until?: AbortSignal): Promise<void> {
  const { project, issue, baseBranch } = await inOrganisation(orgId, async (tx) => {
    await tx.pullRequest.updateMany({ where: { id: runId }, data: { problem: null } });
    const select = { baseBranch: true, issue: true, project: { include: { gitHost: true } } } as const;
    return tx.run.findUniqueOrThrow({ where: { id: runId }, select });
  });
  const connection = writingConnectionOf(project);
  const { kind, repository, upstream } = connection;
  const report = await readReport(orgId, runId);
  const { status, branch: head, commit } = report.run;

  // The project may have been given another upstream since these were stored.
  const numberHere = (page: { number: number | null; url: string | null } | null): number | null =>
    page?.url && isPageOf(repository, page.url) ? page.number : null;
  const reportUrl = `${runUrl(runId)}?tab=report`;
  const text = pullRequestText(report, reportUrl, numberHere(issue));
  const host = await hostApi(connection, until);
  const knownNumber = numberHere(known);

  // People sent it back. Nothing is pushed, but what is there must stop saying that it is ready.
  if (status !== "verified" && status !== "unverified") {
    if (!knownNumber) throw new AppError("conflict", "The run went back to work before its branch was pushed.");
    const pull = await host.getPull(knownNumber);
    if (pull.state !== "open") return;
    await host.setStatus(pull.head.sha, commitStatusOf(report, reportUrl));
    return host.setPullBody(knownNumber, text.body);
  }

  async function pushAndDescribe(remoteGit: RemoteGit): Promise<void> {
    const base = await upstreamBase(remoteGit, upstream.url, baseBranch);
    const existing = await (knownNumber ? host.getPull(knownNumber) : host.findPull({ head, base }));
    if (existing) await remember(existing.number);
    if (existing && existing.state !== "open")
      throw new AppError("conflict", "The pull request is closed or merged, so nothing more was pushed to it.");

    await pushRunBranch(remoteGit, upstream.url, head, commit);
    if (existing) await host.setPullBody(existing.number, text.body);
    else await remember((await host.createPull({ head, base, ...text })).number);
  }

  async function remember(number: number): Promise<void> {
    const data = { number, url: pullRequestUrl(kind, repository, number) };
    if (data.url === known.url) return;
    await inOrganisation(orgId, async (tx) => {
      const { count } = await tx.pullRequest.updateMany({ where: { id: runId }, data });
      if (count === 0) return;
      await queueRunWebhooks(tx, { orgId, runId }, "pull_request.opened", { pullRequest: data });
      await queueIssueComment(tx, runId);
    });
  }

  await withRemotes(repositoryOf(orgId, project.id), upstream, pushAndDescribe, { ...REMOTE_LIMITS, until });
  await host.setStatus(commit, commitStatusOf(report, reportUrl));
}

function recordTry(row: PullRequest, trouble: Trouble | null): Promise<void> {
  const { id, orgId, revision } = row;
  return inOrganisation(orgId, async (tx) => {
    const goesOn = await settle(tx, OUTBOX, row, trouble?.mayWorkLater ?? false);
    if (!trouble) return;
    const { problem } = trouble;
    const { count } = await tx.pullRequest.updateMany({ where: { id, revision }, data: { problem } });
    if (count > 0 && !goesOn) await queueRunWebhooks(tx, { orgId, runId: id }, "pull_request.failed", { problem });
  });
}
