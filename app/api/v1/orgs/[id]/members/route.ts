import { authenticate, route } from "@/app/api/_http";
import { listMembers } from "@/lib/operations/members/list-members";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ members: await listMembers(actor, id) });
});
