import type { InvitationView } from "@/lib/contracts/members";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { invitationView } from "./invitation-view";

/** Newest first. One that has expired stays until it is revoked or replaced. */
export async function listInvitations(actor: Actor, orgId: string): Promise<InvitationView[]> {
  await authorise(actor, "member.manage", "organisation", orgId);
  const invitations = await inOrganisation(orgId, (tx) => tx.invitation.findMany({ orderBy: { expiresAt: "desc" } }));
  return invitations.map(invitationView);
}
