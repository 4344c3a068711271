import { serve } from "@/app/api/_http";
import { editAtCheckpoint } from "@/lib/operations/checkpoints/edit-at-checkpoint";

export const PUT = serve("PUT /checkpoints/{id}/criteria", ({ actor, params, body }) =>
  editAtCheckpoint(actor, params.id, { type: "criteria.edit", criteria: body }),
);
