import { authenticate, route } from "@/app/api/_http";
import { listPlans } from "@/lib/operations/runs/list-plans";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ plans: await listPlans(actor, id) });
});
