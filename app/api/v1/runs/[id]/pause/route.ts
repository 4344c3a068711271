import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { pauseSchema } from "@/lib/contracts/runs";
import { pauseRun } from "@/lib/operations/runs/pause-run";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await pauseRun(actor, id, await readJson(request, pauseSchema));
  return noContent();
});
