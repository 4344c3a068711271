import type { OrganisationView } from "@/lib/contracts/organisations";
import { monthlyUsage } from "@/lib/engine/usage";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Membership } from "../access";

export async function readOrganisationView(tx: Transaction, { orgId, role }: Membership): Promise<OrganisationView> {
  const organisation = await tx.organisation.findUniqueOrThrow({ where: { id: orgId } });
  return {
    id: orgId,
    name: organisation.name,
    role,
    monthlyBudget: { usd: organisation.monthlyBudgetUsd, tokens: organisation.monthlyBudgetTokens },
    monthlyUsage: await monthlyUsage(tx, orgId),
  };
}
