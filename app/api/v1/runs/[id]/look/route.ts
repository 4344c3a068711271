import { authenticate, readJson, route } from "@/app/api/_http";
import { newLookSchema } from "@/lib/contracts/reviews";
import { recordLook } from "@/lib/operations/reviews/record-look";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { commit } = await readJson(request, newLookSchema);
  return Response.json(await recordLook(actor, id, commit));
});
