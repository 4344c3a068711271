import { serve } from "@/app/api/_http";
import { getChanges } from "@/lib/operations/runs/get-changes";

export const GET = serve("GET /runs/{id}/changes", ({ actor, params, query }) => getChanges(actor, params.id, query));
