import { type EvidenceView, evidenceViewSchema } from "@/lib/contracts/run-records";
import type { CheckResult } from "@/lib/core/phase";
import type { Evidence as EvidenceRow } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { inOrder, isoTime } from "../time";

/** Oldest first. Outputs can be large, so they are read one at a time and never with a list. */
export async function readEvidenceViews(
  tx: Transaction,
  where: { runId: string; phaseId?: string },
): Promise<EvidenceView[]> {
  const rows = await tx.evidence.findMany({ where, omit: { output: true, report: true } });
  return inOrder(rows, (row) => row.at).map(evidenceView);
}

export function evidenceView(row: Omit<EvidenceRow, "output" | "report">): EvidenceView {
  const namesOf = (files: unknown) => (files as CheckResult["screenshots"]).map(({ name }) => name);
  return evidenceViewSchema.parse({
    ...row,
    screenshots: namesOf(row.screenshots),
    traces: namesOf(row.traces),
    at: isoTime(row.at),
  });
}
