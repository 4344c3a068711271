import type { Command } from "@/lib/core/input";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { applyInput } from "./apply-input";

/**
 * Tells each run that waits, or is paused, of a change that has been committed. A run that fails here does not fail that
 * change: it keeps its checkpoint, and sees the change when that is answered.
 */
export async function applyToWaitingRuns(orgId: string, command: Command, projectId?: string): Promise<void> {
  const runs = await inOrganisation(orgId, (tx) =>
    tx.run.findMany({
      where: { projectId, OR: [{ checkpoints: { some: { status: "open" } } }, { status: "paused" }] },
      select: { id: true },
    }),
  );
  for (const { id } of runs) {
    await applyInput(orgId, id, command).catch((error: unknown) =>
      log.warn({ err: error, runId: id }, "A waiting run could not be told of a change"),
    );
  }
}
