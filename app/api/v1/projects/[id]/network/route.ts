import { authenticate, readJson, route } from "@/app/api/_http";
import { networkChangeSchema } from "@/lib/contracts/network";
import { changeNetwork } from "@/lib/operations/network/change-network";
import { getNetwork } from "@/lib/operations/network/get-network";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getNetwork(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, networkChangeSchema);
  return Response.json(await changeNetwork(actor, id, change));
});
