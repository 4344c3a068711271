import type { RunsQuery } from "@/lib/contracts/lists";
import type { Page } from "@/lib/contracts/paging";
import { criterionViewSchema, type RunSummary } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import type { Manifest } from "@/lib/core/parts/family";
import { isDelivered } from "@/lib/core/parts/manifest";
import type { Person } from "@/lib/core/state";
import { awaitedPeople } from "@/lib/engine/awaited";
import { toCheckpoint } from "@/lib/engine/store/rows";
import { runUsage } from "@/lib/engine/usage";
import type { Checkpoint as CheckpointRow, Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { cutPage, newestFirst } from "../../paging";
import { readWaitingParts, type WaitingPart } from "../../parts/part-checkpoints";
import { checkpointViews } from "./checkpoint-view";
import { runHeadline } from "./run-headline";

const OPEN = {
  OR: [{ status: { notIn: [...ENDED_STATUSES] } }, { checkpoints: { some: { status: "open" } } }],
} satisfies Prisma.RunWhereInput;
const IN_STATE = { open: OPEN, ended: { NOT: OPEN, endedAt: { not: null } } };

/** Newest first, and ended ones by when they ended. A child is not listed. */
export async function readRunSummaries(
  tx: Transaction,
  scope: { orgId: string } | { projectId: string },
  readerId: string,
  { state, ...page }: RunsQuery,
): Promise<Page<"runs", RunSummary>> {
  const time = state === "ended" ? "endedAt" : "createdAt";
  const found = await tx.run.findMany({
    ...newestFirst(time, page, { ...scope, parentId: null, ...(state && IN_STATE[state]) }),
    omit: { brief: true, agenda: true },
    include: {
      project: { select: { id: true, name: true, demo: true, approvals: true } },
      criteria: { select: { verdict: true }, orderBy: { position: "asc" } },
      tasks: { select: { status: true }, where: { status: { not: "dropped" } } },
      checkpoints: { where: { status: "open" } },
    },
  });
  const { items: rows, next } = cutPage(found, page, (row) => [row[time] ?? row.createdAt, row.id]);
  const ids = rows.map(({ id }) => id);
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
  return { runs: summaries, next };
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
