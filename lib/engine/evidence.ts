import type { CheckResult } from "@/lib/core/phase";
import { inOrganisation } from "@/lib/platform/database/transactions";
import type { Lease } from "./leases";

const OUTSIDE_THE_RESULT = {
  id: true,
  orgId: true,
  runId: true,
  phaseId: true,
  during: true,
  taskId: true,
  at: true,
} as const;

/** The results that this run has recorded for `commit`, newest first. */
export async function readEvidence({ orgId, runId }: Lease, commit: string): Promise<CheckResult[]> {
  const rows = await inOrganisation(orgId, (tx) =>
    tx.evidence.findMany({ where: { runId, commit }, omit: OUTSIDE_THE_RESULT, orderBy: { at: "desc" } }),
  );
  return rows as unknown as CheckResult[];
}
