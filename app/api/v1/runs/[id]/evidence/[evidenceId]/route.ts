import { serve } from "@/app/api/_http";
import { getEvidence } from "@/lib/operations/runs/get-evidence";

export const GET = serve("GET /runs/{id}/evidence/{evidenceId}", ({ actor, params }) =>
  getEvidence(actor, params.id, params.evidenceId),
);
