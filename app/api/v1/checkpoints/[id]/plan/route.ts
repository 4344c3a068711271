import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { planChangeSchema } from "@/lib/contracts/intake";
import { editAtCheckpoint } from "@/lib/operations/checkpoints/edit-at-checkpoint";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await editAtCheckpoint(actor, id, { type: "plan.edit", plan: await readJson(request, planChangeSchema) });
  return noContent();
});
