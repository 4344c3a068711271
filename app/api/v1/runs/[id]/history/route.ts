import { serve } from "@/app/api/_http";
import { getHistory } from "@/lib/operations/runs/get-history";

export const GET = serve("GET /runs/{id}/history", ({ actor, params }) => getHistory(actor, params.id));
