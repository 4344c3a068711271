import { authenticate, readQuery, route } from "@/app/api/_http";
import { usageQuerySchema } from "@/lib/contracts/usage";
import { getUsage } from "@/lib/operations/usage/get-usage";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getUsage(actor, id, readQuery(request, usageQuerySchema).month));
});
