import { authenticate, noContent, route } from "@/app/api/_http";
import { cancelRun } from "@/lib/operations/runs/cancel-run";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await cancelRun(actor, id);
  return noContent();
});
