import { serve } from "@/app/api/_http";
import { listPlans } from "@/lib/operations/runs/list-plans";

export const GET = serve("GET /runs/{id}/plans", ({ actor, params, query }) => listPlans(actor, params.id, query));
