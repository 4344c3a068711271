import { serve } from "@/app/api/_http";
import { revokeInvitation } from "@/lib/operations/invitations/revoke-invitation";

export const DELETE = serve("DELETE /orgs/{id}/invitations/{invitationId}", ({ actor, params }) =>
  revokeInvitation(actor, params.id, params.invitationId),
);
