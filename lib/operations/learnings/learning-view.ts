import { type LearningView, learningViewSchema } from "@/lib/contracts/organisations";
import type { Learning as LearningRow } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

/** A learning outlives the run that it came from. */
export async function readLearningViews(tx: Transaction, rows: LearningRow[]): Promise<LearningView[]> {
  const runs = await tx.run.findMany({
    where: { id: { in: rows.flatMap((row) => row.runId ?? []) } },
    select: { id: true, title: true },
  });
  const runsById = new Map<string | null, LearningView["run"]>(runs.map((run) => [run.id, run]));
  return rows.map((row) =>
    learningViewSchema.parse({ ...row, run: runsById.get(row.runId) ?? null, createdAt: row.createdAt.toISOString() }),
  );
}
