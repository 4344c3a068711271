import { authenticate, noContent, route } from "@/app/api/_http";
import { revokeInvitation } from "@/lib/operations/invitations/revoke-invitation";

export const DELETE = route<{ id: string; invitationId: string }>(async (request, { id, invitationId }) => {
  await revokeInvitation(await authenticate(request), id, invitationId);
  return noContent();
});
