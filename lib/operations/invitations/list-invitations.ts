import type { InvitationView } from "@/lib/contracts/members";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cutPage, newestFirst } from "../paging";
import { invitationView } from "./invitation-view";

/** Newest first. One that has expired stays until it is revoked or replaced. */
export async function listInvitations(
  actor: Actor,
  orgId: string,
  page: PageQuery,
): Promise<Page<"invitations", InvitationView>> {
  await authorise(actor, "invitation.read", "organisation", orgId);
  const invitations = await inOrganisation(orgId, (tx) =>
    tx.invitation.findMany(newestFirst("expiresAt", page, { orgId })),
  );
  const { items, next } = cutPage(invitations, page, ({ expiresAt, id }) => [expiresAt, id]);
  return { invitations: items.map(invitationView), next };
}
