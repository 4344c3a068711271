import { serve } from "@/app/api/_http";
import { acceptInvitation } from "@/lib/operations/invitations/accept-invitation";

export const POST = serve("POST /invitations/{token}/accept", ({ actor, params }) =>
  acceptInvitation(actor, params.token),
);
