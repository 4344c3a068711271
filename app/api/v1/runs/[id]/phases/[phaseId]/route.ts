import { authenticate, route } from "@/app/api/_http";
import { getPhase } from "@/lib/operations/runs/get-phase";

export const GET = route<{ id: string; phaseId: string }>(async (request, { id, phaseId }) => {
  const actor = await authenticate(request);
  return Response.json(await getPhase(actor, id, phaseId));
});
