import { serve } from "@/app/api/_http";
import { getEstimate } from "@/lib/operations/runs/get-estimate";

export const GET = serve("GET /runs/{id}/estimate", ({ actor, params }) => getEstimate(actor, params.id));
