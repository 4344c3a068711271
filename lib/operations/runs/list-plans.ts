import type { PlannedMilestone } from "@/lib/contracts/answers/planner";
import type { PlanView } from "@/lib/contracts/run-records";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { isoTime } from "./views/time";

/** Every version, oldest first. */
export async function listPlans(actor: Actor, runId: string): Promise<PlanView[]> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const rows = await inOrganisation(orgId, (tx) => tx.plan.findMany({ where: { runId }, orderBy: { version: "asc" } }));
  return rows.map(({ version, reason, milestones, at }) => ({
    version,
    reason,
    milestones: milestones as PlannedMilestone[],
    at: isoTime(at),
  }));
}
