import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { memberChangeSchema } from "@/lib/contracts/members";
import { changeMember } from "@/lib/operations/members/change-member";
import { removeMember } from "@/lib/operations/members/remove-member";

type Params = { id: string; userId: string };

export const PATCH = route<Params>(async (request, { id, userId }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, memberChangeSchema);
  return Response.json(await changeMember(actor, id, userId, change));
});

export const DELETE = route<Params>(async (request, { id, userId }) => {
  await removeMember(await authenticate(request), id, userId);
  return noContent();
});
