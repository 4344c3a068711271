import { authenticate, route } from "@/app/api/_http";
import { getBoards } from "@/lib/operations/pipelines/get-boards";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getBoards(actor, id));
});
