import { serve } from "@/app/api/_http";
import { deleteRegistry } from "@/lib/operations/network/delete-registry";

export const DELETE = serve("DELETE /projects/{id}/network/registries/{registryId}", ({ actor, params }) =>
  deleteRegistry(actor, params.id, params.registryId),
);
