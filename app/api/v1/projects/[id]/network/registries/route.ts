import { serve } from "@/app/api/_http";
import { setRegistry } from "@/lib/operations/network/set-registry";

export const POST = serve("POST /projects/{id}/network/registries", ({ actor, params, body }) =>
  setRegistry(actor, params.id, body),
);
