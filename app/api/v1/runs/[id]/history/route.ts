import { authenticate, route } from "@/app/api/_http";
import { getHistory } from "@/lib/operations/runs/get-history";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getHistory(actor, id));
});
