import { serve } from "@/app/api/_http";
import { readLog } from "@/lib/operations/runs/read-log";

export const GET = serve("GET /runs/{id}/log", async ({ actor, params, query }) => ({
  events: await readLog(actor, params.id, query),
}));
