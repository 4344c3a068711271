import { AppError } from "@/lib/contracts/errors";
import type { RunOnHost } from "@/lib/contracts/git-host";
import { audit } from "@/lib/engine/audit";
import { writingConnectionOf } from "@/lib/engine/git-host/connection";
import { queuePullRequest } from "@/lib/engine/git-host/queue";
import { lockRun } from "@/lib/engine/store/load-state";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getPullRequest(actor: Actor, runId: string): Promise<RunOnHost> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, (tx) => readRunOnHost(tx, runId));
}

/** Only asks for it; a worker pushes. Asking again tries again, and never opens a second one. */
export async function openPullRequest(actor: Actor, runId: string): Promise<RunOnHost> {
  const { orgId } = await authorise(actor, "pull_request.open", "run", runId);
  return inOrganisation(orgId, async (tx) => {
    await lockRun(tx, runId);
    const run = await tx.run.findUniqueOrThrow({
      where: { id: runId },
      omit: { brief: true },
      include: { project: { include: { gitHost: true } } },
    });
    if (run.parentId) throw new AppError("conflict", "A part goes into the pull request of the whole run.");
    if (run.status !== "verified" && run.status !== "unverified")
      throw new AppError(
        "conflict",
        "Only a run that is verified, or accepted as unverified, can have a pull request.",
      );
    if (run.headCommit === run.baseCommit) throw new AppError("conflict", "This run changed nothing.");
    writingConnectionOf(run.project);

    await queuePullRequest(tx, orgId, runId);
    await audit(tx, { orgId, actor, action: "run.command", summary: `${run.title}: Asked for a pull request` });
    return readRunOnHost(tx, runId);
  });
}

async function readRunOnHost(tx: Transaction, id: string): Promise<RunOnHost> {
  const { pullRequest: row, issue } = await tx.run.findUniqueOrThrow({
    where: { id },
    select: { pullRequest: true, issue: { select: { number: true, url: true, problem: true } } },
  });
  if (!row) return { pullRequest: null, issue };
  const { number, url, problem, dueAt } = row;
  return { pullRequest: { status: dueAt ? "opening" : problem ? "failed" : "opened", number, url, problem }, issue };
}
