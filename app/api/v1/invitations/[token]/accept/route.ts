import { authenticate, route } from "@/app/api/_http";
import { acceptInvitation } from "@/lib/operations/invitations/accept-invitation";

export const POST = route<{ token: string }>(async (request, { token }) => {
  const actor = await authenticate(request);
  return Response.json(await acceptInvitation(actor, token));
});
