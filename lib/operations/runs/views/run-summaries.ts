import { criterionViewSchema, type RunSummary } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import type { Manifest } from "@/lib/core/parts/family";
import { isDelivered } from "@/lib/core/parts/manifest";
import type { Person } from "@/lib/core/state";
import { awaitedPeople } from "@/lib/engine/awaited";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { runUsage } from "@/lib/engine/usage";
import type { Checkpoint as CheckpointRow } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { readWaitingParts, type WaitingPart } from "../../parts/part-checkpoints";
import { checkpointViews } from "./checkpoint-view";
import { runHeadline } from "./run-headline";

export const FINISHED_RUNS_LISTED = 50;

/** Every run that is unfinished or waits to be merged, and those that finished last, newest first. A child is not listed. */
export async function readRunSummaries(
  tx: Transaction,
  scope: { orgId: string } | { projectId: string },
  readerId: string,
): Promise<RunSummary[]> {
  // Unfinished ones first: a run that ends between these two statements is then found by both, not by neither.
  const unfinished = await tx.run.findMany({
    where: {
      ...scope,
      parentId: null,
      OR: [{ status: { notIn: [...ENDED_STATUSES] } }, { checkpoints: { some: { status: "open" } } }],
    },
    select: { id: true },
  });
  const finished = await tx.run.findMany({
    where: { ...scope, parentId: null, status: { in: [...ENDED_STATUSES] } },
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
      project: { select: { id: true, name: true, demo: true, approvals: true } },
      criteria: { select: { verdict: true }, orderBy: { position: "asc" } },
      tasks: { select: { status: true }, where: { status: { not: "dropped" } } },
      checkpoints: { where: { status: "open" } },
    },
  });
  const usage = await runUsage(tx, ids);
  const waitingParts = await readWaitingParts(tx, ids);

  const summaries: RunSummary[] = [];
  for (const row of rows) {
    const parts = (row.manifest as unknown as Manifest | null)?.parts;
    const openCheckpoints = await openCheckpointsOf(tx, row, readerId, null);
    for (const part of waitingParts.filter(({ parentId }) => parentId === row.id))
      openCheckpoints.push(...(await openCheckpointsOf(tx, { ...row, checkpoints: part.checkpoints }, readerId, part)));
    summaries.push({
      ...runHeadline(row, usage),
      project: { id: row.project.id, name: row.project.name },
      verdicts: row.criteria.map(({ verdict }) => criterionViewSchema.shape.verdict.parse(verdict)),
      tasks: {
        finished: row.tasks.filter(({ status }) => status === "done" || status === "skipped").length,
        total: row.tasks.length,
      },
      parts: parts ? { delivered: parts.filter(isDelivered).length, total: parts.length } : null,
      openCheckpoints,
    });
  }
  return summaries;
}

async function openCheckpointsOf(
  tx: Transaction,
  run: Parameters<typeof awaitedPeople>[1] & { checkpoints: CheckpointRow[] },
  readerId: string,
  asker: WaitingPart | null,
): Promise<RunSummary["openCheckpoints"]> {
  const part = asker && { id: asker.id, name: asker.name };
  const awaited = new Map<string, Person[]>();
  for (const row of run.checkpoints) awaited.set(row.id, await awaitedPeople(tx, run, toCheckpoint(row)));
  return checkpointViews(run.checkpoints).map((view) => {
    const people = awaited.get(view.id) ?? [];
    return { ...view, part, yours: people.some(({ id }) => id === readerId), waitsFor: people.map(({ name }) => name) };
  });
}
