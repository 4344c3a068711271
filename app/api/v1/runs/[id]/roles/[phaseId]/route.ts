import { authenticate, route } from "@/app/api/_http";
import { getTry } from "@/lib/operations/pipelines/get-try";

export const GET = route<{ id: string; phaseId: string }>(async (request, { id, phaseId }) => {
  const actor = await authenticate(request);
  return Response.json(await getTry(actor, id, phaseId));
});
