import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { criteriaAnswerSchema } from "@/lib/contracts/answers/criteria";
import { editAtCheckpoint } from "@/lib/operations/checkpoints/edit-at-checkpoint";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await editAtCheckpoint(actor, id, { type: "criteria.edit", criteria: await readJson(request, criteriaAnswerSchema) });
  return noContent();
});
