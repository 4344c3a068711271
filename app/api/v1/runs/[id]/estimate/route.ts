import { authenticate, route } from "@/app/api/_http";
import { getEstimate } from "@/lib/operations/runs/get-estimate";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getEstimate(actor, id));
});
