import type { OrganisationChange, OrganisationView } from "@/lib/contracts/organisations";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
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
  return inOrganisation(orgId, async (tx) => {
    await tx.organisation.update({ where: { id: orgId }, data: { name, ...limits } });
    return readOrganisationView(tx, member);
  });
}
