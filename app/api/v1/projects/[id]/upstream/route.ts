import { serve } from "@/app/api/_http";
import { setUpstream } from "@/lib/operations/projects/set-upstream";

export const PUT = serve("PUT /projects/{id}/upstream", ({ actor, params, body }) =>
  setUpstream(actor, params.id, body),
);

export const DELETE = serve("DELETE /projects/{id}/upstream", ({ actor, params }) =>
  setUpstream(actor, params.id, null),
);
