import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import type { Manifest } from "@/lib/core/parts/family";
import { partOfId } from "@/lib/core/parts/part-ids";
import type { Criterion } from "@/lib/core/state";
import type { Transaction } from "@/lib/platform/database/transactions";
import { toCriterion } from "../store/rows";

export interface PartChecks {
  part: number;
  /** Under the parent's ids. */
  criteria: Criterion[];
  /** Its own /checks. Another part may use the same paths for other files. */
  files: Required<CriteriaFile>[];
}

export async function readManifest(tx: Transaction, runId: string): Promise<Manifest | null> {
  const { manifest } = await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { manifest: true } });
  return manifest as unknown as Manifest | null;
}

/** For each part that has any of the criteria, or any at all without `ids`. */
export async function readPartChecks(tx: Transaction, parentId: string, ids?: string[]): Promise<PartChecks[]> {
  const parts = (await readManifest(tx, parentId))?.parts ?? [];
  if (parts.length === 0) return [];
  const rows = await tx.criterion.findMany({
    where: { runId: parentId, id: ids && { in: ids } },
    orderBy: { position: "asc" },
  });

  const found: PartChecks[] = [];
  for (const { number, runId } of parts) {
    const criteria = rows.filter(({ id }) => partOfId(id) === number).map(toCriterion);
    if (!runId || criteria.length === 0) continue;
    const files = await tx.criteriaFile.findMany({
      where: { runId },
      select: { path: true, content: true, overlay: true },
      orderBy: { path: "asc" },
    });
    found.push({ part: number, criteria, files });
  }
  return found;
}
