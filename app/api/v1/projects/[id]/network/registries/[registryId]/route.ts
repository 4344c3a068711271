import { authenticate, noContent, route } from "@/app/api/_http";
import { deleteRegistry } from "@/lib/operations/network/delete-registry";

export const DELETE = route<{ id: string; registryId: string }>(async (request, { id, registryId }) => {
  const actor = await authenticate(request);
  await deleteRegistry(actor, id, registryId);
  return noContent();
});
