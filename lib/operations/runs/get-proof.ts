import type { ProofView } from "@/lib/contracts/run-records";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readEvidenceViews } from "./views/evidence-view";

export async function getProof(actor: Actor, runId: string): Promise<ProofView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, async (tx) => ({
    evidence: await readEvidenceViews(tx, { runId }),
    files: await tx.criteriaFile.findMany({
      where: { runId },
      select: { path: true, content: true, overlay: true },
      orderBy: { path: "asc" },
    }),
  }));
}
