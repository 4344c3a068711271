import { AppError } from "@/lib/contracts/errors";
import { runStatusSchema } from "@/lib/contracts/words";
import { isPageOf } from "@/lib/core/git-host/addresses";
import { commentOnRefusal, commentOnRun } from "@/lib/core/git-host/issue-text";
import { hostApi } from "@/lib/integrations/git-host";
import { HOST_CALL_SECONDS, nullIfMissing } from "@/lib/integrations/git-host/host-fetch";
import type { IssueRun } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Outbox, sendDue, settle } from "../outbox/rows";
import { runUrl } from "../run-url";
import { readHostedProject, writingConnectionOf } from "./connection";
import { troubleOf } from "./trouble";

/** The last try comes about two hours after the first. */
const OUTBOX: Outbox = {
  table: "IssueRun",
  maxTries: 10,
  firstWaitSeconds: 15,
  longestTrySeconds: 8 * HOST_CALL_SECONDS,
};
/** The host's clock may be this far behind ours. */
const CLOCK_MARGIN_MS = 3_600_000;

export function postIssueComments(until?: AbortSignal): Promise<boolean> {
  return sendDue(OUTBOX, async (row: IssueRun) => {
    const { id, orgId, runId } = row;
    const result = await writeComment(row, until).then(
      (commentId) => ({ commentId, problem: null, mayWorkLater: false }),
      (error: unknown) => troubleOf(error, { orgId, runId }),
    );
    const { mayWorkLater, ...data } = result;
    await inOrganisation(orgId, async (tx) => {
      await tx.issueRun.updateMany({ where: { id }, data });
      await settle(tx, OUTBOX, row, mayWorkLater);
    });
  });
}

/** Makes the one comment say how things stand now, and returns its id. */
async function writeComment(row: IssueRun, until?: AbortSignal): Promise<number> {
  const [project, text] = await inOrganisation(row.orgId, async (tx) => {
    return [await readHostedProject(tx, row.projectId), await textOf(tx, row)] as const;
  });
  const connection = writingConnectionOf(project);
  if (!isPageOf(connection.repository, row.url))
    throw new AppError("conflict", "The project no longer follows the issue's repository.");
  const host = await hostApi(connection, until);

  // A try may have posted the comment and died. The next one knows it by this.
  const mark = `<!-- ${row.id} -->`;
  const body = `${text}\n\n${mark}`;
  const since = new Date(row.createdAt.getTime() - CLOCK_MARGIN_MS);
  const id =
    Number(row.commentId) || (await host.listComments(row.number, since)).find((old) => old.body.includes(mark))?.id;
  const edited = id && (await host.setCommentBody(id, body).then(() => id, nullIfMissing));
  return edited || (await host.createComment(row.number, body)).id;
}

async function textOf(tx: Transaction, { runId, refusal }: IssueRun): Promise<string> {
  if (!runId) return commentOnRefusal(refusal ?? "");
  const { status, headCommit, pullRequest } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { status: true, headCommit: true, pullRequest: true },
  });
  return commentOnRun({
    url: runUrl(runId),
    status: runStatusSchema.parse(status),
    headCommit,
    pullRequestUrl: pullRequest?.url ?? null,
  });
}
