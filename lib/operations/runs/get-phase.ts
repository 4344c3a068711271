import { AppError } from "@/lib/contracts/errors";
import { type PhaseDetail, phaseDetailSchema } from "@/lib/contracts/run-records";
import { readEvidenceViews } from "@/lib/engine/report/evidence-view";
import { isoTime } from "@/lib/engine/time";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getPhase(actor: Actor, runId: string, phaseId: string): Promise<PhaseDetail> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, async (tx) => {
    const phase = await tx.phase.findUnique({
      where: { id: phaseId, runId },
      select: { sessions: { orderBy: { startedAt: "asc" } } },
    });
    if (!phase) throw new AppError("not_found", "This run has no such phase.");

    return phaseDetailSchema.parse({
      sessions: phase.sessions.map((session) => ({ ...session, startedAt: isoTime(session.startedAt) })),
      evidence: await readEvidenceViews(tx, { runId, phaseId }),
    });
  });
}
