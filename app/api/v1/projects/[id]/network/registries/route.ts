import { authenticate, readJson, route } from "@/app/api/_http";
import { newRegistrySchema } from "@/lib/contracts/network";
import { setRegistry } from "@/lib/operations/network/set-registry";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const registry = await readJson(request, newRegistrySchema);
  return Response.json(await setRegistry(actor, id, registry));
});
