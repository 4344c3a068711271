import type { OrganisationView } from "@/lib/contracts/organisations";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readOrganisationView } from "./organisation-view";

export async function getOrganisation(actor: Actor, orgId: string): Promise<OrganisationView> {
  const member = await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, (tx) => readOrganisationView(tx, member));
}
