import { serve } from "@/app/api/_http";
import { handIn } from "@/lib/operations/runs/hand-in";

export const POST = serve("POST /runs/{id}/tasks/{taskId}/candidate", ({ actor, params, body }) =>
  handIn(actor, params.id, params.taskId, body),
);
