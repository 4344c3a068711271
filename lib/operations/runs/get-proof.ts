import type { ProofView } from "@/lib/contracts/run-records";
import { readPartChecks } from "@/lib/engine/parts/part-checks";
import { readFamilyEvidence } from "@/lib/engine/report/family-evidence";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getProof(actor: Actor, runId: string): Promise<ProofView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, async (tx) => ({
    evidence: await readFamilyEvidence(tx, runId),
    files: [
      ...(await tx.criteriaFile.findMany({
        where: { runId },
        select: { path: true, content: true, overlay: true },
        orderBy: { path: "asc" },
      })),
      ...(await readPartChecks(tx, runId)).flatMap(({ part, files }) => files.map((file) => ({ ...file, part }))),
    ],
  }));
}
