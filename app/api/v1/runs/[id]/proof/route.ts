import { authenticate, route } from "@/app/api/_http";
import { getProof } from "@/lib/operations/runs/get-proof";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getProof(actor, id));
});
