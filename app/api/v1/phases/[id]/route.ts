import { authenticate, route } from "@/app/api/_http";
import { getStandalonePhase } from "@/lib/operations/get-standalone-phase";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getStandalonePhase(actor, id));
});
