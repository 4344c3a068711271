import type { MemberView } from "@/lib/contracts/members";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readMembers } from "./member-view";

export async function listMembers(actor: Actor, orgId: string): Promise<MemberView[]> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, (tx) => readMembers(tx, orgId));
}
