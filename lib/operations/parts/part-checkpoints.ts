import type { Parent } from "@/lib/core/parts/family";
import type { Checkpoint as CheckpointRow } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

export interface WaitingPart {
  id: string;
  parentId: string | null;
  /** Such as "Part 2: Refunds". */
  name: string;
  checkpoints: CheckpointRow[];
}

/** Lists hold no child runs, so what a child asks is listed with its parent. */
export async function readWaitingParts(tx: Transaction, parentIds: string[]): Promise<WaitingPart[]> {
  const open = { status: "open" };
  const rows = await tx.run.findMany({
    where: { parentId: { in: parentIds }, checkpoints: { some: open } },
    select: { id: true, parentId: true, title: true, parent: true, checkpoints: { where: open } },
    orderBy: { createdAt: "asc" },
  });
  return rows.map(({ title, parent, ...row }) => ({
    ...row,
    name: `Part ${(parent as unknown as Parent).part}: ${title}`,
  }));
}
