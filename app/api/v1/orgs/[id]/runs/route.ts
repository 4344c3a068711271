import { authenticate, route } from "@/app/api/_http";
import { listRuns } from "@/lib/operations/runs/list-runs";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ runs: await listRuns(actor, id) });
});
