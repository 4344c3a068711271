import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { taskChangeSchema } from "@/lib/contracts/crew";
import { changeTask } from "@/lib/operations/runs/change-task";

export const PATCH = route<{ id: string; taskId: string }>(async (request, { id, taskId }) => {
  const actor = await authenticate(request);
  await changeTask(actor, id, taskId, await readJson(request, taskChangeSchema));
  return noContent();
});
