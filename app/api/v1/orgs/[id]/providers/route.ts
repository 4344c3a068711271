import { authenticate, route } from "@/app/api/_http";
import { listProviders } from "@/lib/operations/providers/list-providers";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ providers: await listProviders(actor, id) });
});
