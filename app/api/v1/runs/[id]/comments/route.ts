import { authenticate, route } from "@/app/api/_http";
import { listComments } from "@/lib/operations/reviews/list-comments";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ comments: await listComments(actor, id) });
});
