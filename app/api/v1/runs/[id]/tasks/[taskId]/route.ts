import { serve } from "@/app/api/_http";
import { changeTask } from "@/lib/operations/runs/change-task";

export const PATCH = serve("PATCH /runs/{id}/tasks/{taskId}", ({ actor, params, body }) =>
  changeTask(actor, params.id, params.taskId, body),
);
