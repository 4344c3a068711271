import { inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { applyInput } from "./apply-input";

/**
 * After a change of members, roles or a policy has been committed. A run that fails here does not fail that change:
 * its votes are counted again when the next one is cast.
 */
export async function recountApprovals(orgId: string, projectId?: string): Promise<void> {
  const runs = await inOrganisation(orgId, (tx) =>
    tx.run.findMany({ where: { projectId, checkpoints: { some: { status: "open" } } }, select: { id: true } }),
  );
  for (const { id } of runs) {
    await applyInput(orgId, id, { type: "approvals.recount" }).catch((error: unknown) =>
      log.warn({ err: error, runId: id }, "A run's approvals could not be counted again"),
    );
  }
}
