import { authenticate, route } from "@/app/api/_http";
import { getEnvironment } from "@/lib/operations/environment/get-environment";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getEnvironment(actor, id));
});
