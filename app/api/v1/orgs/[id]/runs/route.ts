import { serve } from "@/app/api/_http";
import { listRuns } from "@/lib/operations/runs/list-runs";

export const GET = serve("GET /orgs/{id}/runs", ({ actor, params, query }) => listRuns(actor, params.id, query));
