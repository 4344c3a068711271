import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { learningChangeSchema } from "@/lib/contracts/organisations";
import { changeLearning } from "@/lib/operations/learnings/change-learning";
import { deleteLearning } from "@/lib/operations/learnings/delete-learning";

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, learningChangeSchema);
  return Response.json(await changeLearning(actor, id, change));
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await deleteLearning(actor, id);
  return noContent();
});
