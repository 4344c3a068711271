import { criterionViewSchema, type RunSummary } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { runUsage } from "@/lib/engine/usage";
import type { Transaction } from "@/lib/platform/database/transactions";
import { checkpointViews } from "./checkpoint-view";
import { runHeadline } from "./run-headline";

export const FINISHED_RUNS_LISTED = 50;

/** Every unfinished run and those that finished last, newest first. */
export async function readRunSummaries(
  tx: Transaction,
  scope: { orgId: string } | { projectId: string },
): Promise<RunSummary[]> {
  // Unfinished ones first: a run that ends between these two statements is then found by both, not by neither.
  const unfinished = await tx.run.findMany({
    where: { ...scope, status: { notIn: [...ENDED_STATUSES] } },
    select: { id: true },
  });
  const finished = await tx.run.findMany({
    where: { ...scope, status: { in: [...ENDED_STATUSES] } },
    select: { id: true },
    orderBy: { endedAt: "desc" },
    take: FINISHED_RUNS_LISTED,
  });
  const ids = [...unfinished, ...finished].map(({ id }) => id);

  const rows = await tx.run.findMany({
    where: { id: { in: ids } },
    orderBy: { createdAt: "desc" },
    omit: { brief: true, agenda: true },
    include: {
      project: { select: { id: true, name: true, demo: true } },
      criteria: { select: { verdict: true }, orderBy: { position: "asc" } },
      tasks: { select: { status: true }, where: { status: { not: "dropped" } } },
      checkpoints: { where: { status: "open" } },
    },
  });
  const usage = await runUsage(tx, ids);

  return rows.map((row) => ({
    ...runHeadline(row, usage),
    project: { id: row.project.id, name: row.project.name },
    verdicts: row.criteria.map(({ verdict }) => criterionViewSchema.shape.verdict.parse(verdict)),
    tasks: {
      finished: row.tasks.filter(({ status }) => status === "done" || status === "skipped").length,
      total: row.tasks.length,
    },
    openCheckpoints: checkpointViews(row.checkpoints),
  }));
}
