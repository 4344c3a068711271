import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { handInRequestSchema } from "@/lib/contracts/take-over";
import { handIn } from "@/lib/operations/runs/hand-in";

export const POST = route<{ id: string; taskId: string }>(async (request, { id, taskId }) => {
  const actor = await authenticate(request);
  await handIn(actor, id, taskId, await readJson(request, handInRequestSchema));
  return noContent();
});
