import type { OrganisationChange, OrganisationView } from "@/lib/contracts/organisations";
import { applyToWaitingRuns } from "@/lib/engine/apply-to-waiting";
import { audit, limitsInWords } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { personOf } from "../runs/person-of";
import { readOrganisationView } from "./organisation-view";

export async function changeOrganisation(
  actor: Actor,
  orgId: string,
  { name, monthlyBudget }: OrganisationChange,
): Promise<OrganisationView> {
  const member = await authorise(actor, "organisation.change", "organisation", orgId);

  const limits = monthlyBudget && {
    monthlyBudgetUsd: monthlyBudget.usd ?? null,
    monthlyBudgetTokens: monthlyBudget.tokens ?? null,
  };
  const view = await inOrganisation(orgId, async (tx) => {
    const before = await tx.organisation.findUniqueOrThrow({ where: { id: orgId } });
    const after = await tx.organisation.update({ where: { id: orgId }, data: { name, ...limits } });

    if (after.name !== before.name) {
      const summary = `Renamed the organisation from ${before.name} to ${after.name}`;
      await audit(tx, { orgId, actor, action: "organisation.change", summary });
    }
    const [was, is] = [before, after].map((row) => limitsInWords(row.monthlyBudgetUsd, row.monthlyBudgetTokens));
    if (is !== was) {
      const summary = `Changed the monthly budget from ${was} to ${is}`;
      await audit(tx, { orgId, actor, action: "organisation.budget", summary });
    }
    return readOrganisationView(tx, member);
  });
  if (limits)
    await applyToWaitingRuns(orgId, { type: "organisation.mend", by: personOf(actor), what: "organisation_budget" });
  return view;
}
