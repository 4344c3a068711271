import { AppError, isAppError } from "@/lib/contracts/errors";
import { autonomySchema, ENDED_STATUSES } from "@/lib/contracts/words";
import { type HostedRepository, issueUrl } from "@/lib/core/git-host/addresses";
import { briefOfIssue } from "@/lib/core/git-host/issue-text";
import type { Labelling } from "@/lib/core/git-host/label-event";
import { markDue } from "@/lib/engine/outbox/rows";
import type { GitHost } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { beginRun } from "../runs/begin-run";
import { requireStartable } from "../runs/start-run";

interface Request {
  orgId: string;
  projectId: string;
  number: number;
  url: string;
  labelledAt: string;
}

type Answer = { runId: string; refusal: null } | { refusal: string };

/** False if the labelling needs no run. A refusal is thrown, and also told to the issue, where people are looking. */
export async function startLabelledRun(
  gitHost: GitHost,
  repository: HostedRepository,
  labelling: Labelling,
): Promise<boolean> {
  const { orgId, projectId, autonomy, budgetUsd } = gitHost;
  const url = issueUrl({ repository, number: labelling.number });
  const request = { orgId, projectId, number: labelling.number, url, labelledAt: labelling.at };
  if (!(await inOrganisation(orgId, (tx) => needsRun(tx, request)))) return false;

  try {
    const starter = await starterOf(gitHost);
    await requireStartable(orgId, projectId);
    // The text is the event's, which is what whoever put the label on had before them.
    const brief = briefOfIssue(labelling, url);
    const link = async (tx: Transaction, runId: string): Promise<void> => {
      if (!(await answer(tx, request, { runId, refusal: null })))
        throw new AppError("conflict", "Another delivery has started the run.");
    };
    const choices = { brief, autonomy: autonomySchema.parse(autonomy), budget: { usd: budgetUsd } };
    await beginRun(starter, { orgId, projectId }, choices, { issue: { text: brief, link } });
    return true;
  } catch (error) {
    if (isAppError(error) && !(await inOrganisation(orgId, (tx) => answer(tx, request, { refusal: error.message }))))
      return false;
    throw error;
  }
}

async function starterOf({ projectId, starterId, starterName }: GitHost): Promise<Actor> {
  const starter = { id: starterId ?? "", name: starterName ?? "" };
  await authorise(starter, "run.start", "project", projectId).catch((error: unknown) => {
    if (!isAppError(error)) throw error;
    throw new AppError(
      "conflict",
      "Whoever set this up may no longer start runs. An admin can make a new secret in the project's settings.",
    );
  });
  return starter;
}

/** Takes the issue's lock, under which deliveries that arrive together see each other's answers. */
async function needsRun(tx: Transaction, request: Request): Promise<boolean> {
  const { projectId, url, labelledAt } = request;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`${projectId} ${url}`}, 0))`;
  if (await tx.issueRun.count({ where: { projectId, url, labelledAt, refusal: null } })) return false;

  const atWork = await tx.issueRun.count({
    where: { projectId, url, run: { status: { notIn: [...ENDED_STATUSES] } } },
  });
  // Remembered, or delivering it again after that run had ended would start another.
  if (atWork)
    await tx.issueRun.createMany({ data: { ...request, id: newId("issue"), dueAt: null }, skipDuplicates: true });
  return atWork === 0;
}

/** False if another delivery has answered meanwhile. A run takes the place of an earlier refusal. */
async function answer(tx: Transaction, request: Request, given: Answer): Promise<boolean> {
  if (!(await needsRun(tx, request))) return false;
  const { projectId, url, labelledAt } = request;
  const { id } = await tx.issueRun.upsert({
    where: { projectId_url_labelledAt: { projectId, url, labelledAt } },
    create: { ...request, ...given, id: newId("issue") },
    update: given,
  });
  await markDue(tx, "IssueRun", id);
  return true;
}
