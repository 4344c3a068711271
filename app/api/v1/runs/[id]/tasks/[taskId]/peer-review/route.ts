import { serve } from "@/app/api/_http";
import { reviewNow } from "@/lib/operations/runs/review-now";

export const POST = serve("POST /runs/{id}/tasks/{taskId}/peer-review", ({ actor, params }) =>
  reviewNow(actor, params.id, params.taskId),
);
