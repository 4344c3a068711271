import { serve } from "@/app/api/_http";
import { getBuildStatus, requestBuild } from "@/lib/operations/environment/builds";

export const GET = serve("GET /projects/{id}/environment/build", ({ actor, params }) =>
  getBuildStatus(actor, params.id),
);

export const POST = serve("POST /projects/{id}/environment/build", ({ actor, params, body }) =>
  requestBuild(actor, params.id, body),
);
