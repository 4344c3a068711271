import { serve } from "@/app/api/_http";
import { getTimeline } from "@/lib/operations/runs/get-timeline";

export const GET = serve("GET /runs/{id}/attempts/{attemptId}/timeline", ({ actor, params }) =>
  getTimeline(actor, params.id, params.attemptId),
);
