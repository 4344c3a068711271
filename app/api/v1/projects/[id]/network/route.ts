import { serve } from "@/app/api/_http";
import { changeNetwork } from "@/lib/operations/network/change-network";
import { getNetwork } from "@/lib/operations/network/get-network";

export const GET = serve("GET /projects/{id}/network", ({ actor, params }) => getNetwork(actor, params.id));

export const PATCH = serve("PATCH /projects/{id}/network", ({ actor, params, body }) =>
  changeNetwork(actor, params.id, body),
);
