import { authenticate, readQuery, route } from "@/app/api/_http";
import { changesQuerySchema } from "@/lib/contracts/reviews";
import { getChanges } from "@/lib/operations/runs/get-changes";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getChanges(actor, id, readQuery(request, changesQuerySchema)));
});
