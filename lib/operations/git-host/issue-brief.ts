import { AppError, isAppError } from "@/lib/contracts/errors";
import { isPageOf, issueAt, issueUrl, repositoryAt } from "@/lib/core/git-host/addresses";
import { briefOfIssue } from "@/lib/core/git-host/issue-text";
import { storableText } from "@/lib/core/text";
import { connectionOf, readHostedProject } from "@/lib/engine/git-host/connection";
import { hostApi } from "@/lib/integrations/git-host";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";

export interface IssueBrief {
  text: string;
  /** Ties the run to the issue, in the transaction that makes the run. */
  link?: (tx: Transaction, runId: string) => Promise<void>;
}

/** Null unless the brief is only an issue's address. Agents could not open that, so one that we cannot read is refused. */
export async function readIssueBrief(orgId: string, projectId: string, brief: string): Promise<IssueBrief | null> {
  const address = issueAt(brief);
  if (!address) return null;
  const { repository, number } = address;
  const project = await inOrganisation(orgId, (tx) => readHostedProject(tx, projectId));
  if (repositoryAt(project.importUrl ?? "")?.site !== repository.site)
    throw new AppError(
      "invalid",
      "An issue can be read only from the host of the project's upstream. Paste the issue's text instead.",
    );

  const connection = connectionOf(project);
  const url = issueUrl(address);
  const host = await hostApi({ ...connection, repository });
  const { title, body, pull_request } = await host.getIssue(number).catch((error: unknown) => {
    throw isAppError(error) ? new AppError("invalid", `The issue ${url} could not be read. ${error.message}`) : error;
  });
  if (pull_request) throw new AppError("invalid", `${url} is a pull request, not an issue.`);

  const text = storableText(briefOfIssue({ title, body: body ?? "" }, url));
  // Another repository's issue is only read: its people never asked for comments from this project.
  if (!isPageOf(connection.repository, url)) return { text };
  const row = { id: newId("issue"), orgId, projectId, number, url: issueUrl({ ...connection, number }) };
  const dueAt = connection.upstream.token ? undefined : null;
  return { text, link: async (tx, runId) => void (await tx.issueRun.create({ data: { ...row, runId, dueAt } })) };
}
