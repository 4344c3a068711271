import { authenticate, noContent, route } from "@/app/api/_http";
import { mergeRun } from "@/lib/operations/runs/merge-run";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await mergeRun(actor, id);
  return noContent();
});
