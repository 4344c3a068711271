import { AppError } from "@/lib/contracts/errors";
import type { EvidenceDetail } from "@/lib/contracts/run-records";
import type { CheckReport } from "@/lib/core/phase";
import { withChildren } from "@/lib/engine/report/family-evidence";
import { evidenceView } from "@/lib/engine/report/evidence-view";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getEvidence(actor: Actor, runId: string, id: string): Promise<EvidenceDetail> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const row = await inOrganisation(orgId, (tx) => tx.evidence.findUnique({ where: { id, run: withChildren(runId) } }));
  if (!row) throw new AppError("not_found", "This run has no such evidence.");
  return { ...evidenceView(row), output: row.output, report: row.report as CheckReport | null };
}
