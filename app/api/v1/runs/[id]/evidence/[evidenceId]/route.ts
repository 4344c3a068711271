import { authenticate, route } from "@/app/api/_http";
import { getEvidence } from "@/lib/operations/runs/get-evidence";

export const GET = route<{ id: string; evidenceId: string }>(async (request, { id, evidenceId }) => {
  const actor = await authenticate(request);
  return Response.json(await getEvidence(actor, id, evidenceId));
});
