import { serve } from "@/app/api/_http";
import { approveParts } from "@/lib/operations/parts/approve-parts";

export const PUT = serve("PUT /runs/{id}/advance-approval", ({ actor, params, body }) =>
  approveParts(actor, params.id, body),
);
