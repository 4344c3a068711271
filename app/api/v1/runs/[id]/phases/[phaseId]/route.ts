import { serve } from "@/app/api/_http";
import { getPhase } from "@/lib/operations/runs/get-phase";

export const GET = serve("GET /runs/{id}/phases/{phaseId}", ({ actor, params }) =>
  getPhase(actor, params.id, params.phaseId),
);
