import { authenticate, route } from "@/app/api/_http";
import { getProviderHealth } from "@/lib/operations/providers/get-provider-health";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ providers: await getProviderHealth(actor, id) });
});
