import { serve } from "@/app/api/_http";
import { takeOver } from "@/lib/operations/runs/take-over";

export const POST = serve("POST /runs/{id}/tasks/{taskId}/take-over", ({ actor, params }) =>
  takeOver(actor, params.id, params.taskId),
);
