import { serve } from "@/app/api/_http";
import { getTry } from "@/lib/operations/pipelines/get-try";

export const GET = serve("GET /runs/{id}/roles/{phaseId}", ({ actor, params }) =>
  getTry(actor, params.id, params.phaseId),
);
