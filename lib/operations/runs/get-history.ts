import { decisionViewSchema, type HistoryView } from "@/lib/contracts/run-records";
import { inOrder, isoTime } from "@/lib/engine/time";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readPhaseViews } from "./views/phase-view";

export async function getHistory(actor: Actor, runId: string): Promise<HistoryView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, async (tx) => {
    // Phases first, so that every decision that one of them names is in the answer.
    const phases = await readPhaseViews(tx, runId);
    const decisions = inOrder(await tx.decision.findMany({ where: { runId } }), (row) => row.at);
    return { phases, decisions: decisions.map((row) => decisionViewSchema.parse({ ...row, at: isoTime(row.at) })) };
  });
}
