import { serve } from "@/app/api/_http";
import { listProjectRuns } from "@/lib/operations/runs/list-project-runs";
import { startRun } from "@/lib/operations/runs/start-run";

export const GET = serve("GET /projects/{id}/runs", ({ actor, params, query }) =>
  listProjectRuns(actor, params.id, query),
);

export const POST = serve("POST /projects/{id}/runs", ({ actor, params, body, idempotencyKey }) =>
  startRun(actor, params.id, body, idempotencyKey),
);
