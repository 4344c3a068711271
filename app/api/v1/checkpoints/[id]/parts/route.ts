import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { partsChangeSchema } from "@/lib/contracts/parts";
import { editAtCheckpoint } from "@/lib/operations/checkpoints/edit-at-checkpoint";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await editAtCheckpoint(actor, id, { type: "parts.edit", change: await readJson(request, partsChangeSchema) });
  return noContent();
});
