import { authenticate, readJson, route } from "@/app/api/_http";
import { newInvitationSchema } from "@/lib/contracts/members";
import { invite } from "@/lib/operations/invitations/invite";
import { listInvitations } from "@/lib/operations/invitations/list-invitations";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ invitations: await listInvitations(actor, id) });
});

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const invitation = await readJson(request, newInvitationSchema);
  return Response.json(await invite(actor, id, invitation), { status: 201 });
});
