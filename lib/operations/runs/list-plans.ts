import type { PlannedMilestone } from "@/lib/contracts/answers/planner";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { PlanView } from "@/lib/contracts/run-records";
import { isoTime } from "@/lib/engine/time";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cutPage, inNumberOrder } from "../paging";

/** Oldest first. */
export async function listPlans(actor: Actor, runId: string, page: PageQuery): Promise<Page<"plans", PlanView>> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const rows = await inOrganisation(orgId, (tx) => tx.plan.findMany(inNumberOrder("version", page, { runId })));
  const { items, next } = cutPage(rows, page, ({ version }) => [version]);
  const plans = items.map(({ version, reason, milestones, at }) => ({
    version,
    reason,
    milestones: milestones as PlannedMilestone[],
    at: isoTime(at),
  }));
  return { plans, next };
}
