import { serve } from "@/app/api/_http";
import { editAtCheckpoint } from "@/lib/operations/checkpoints/edit-at-checkpoint";

export const PUT = serve("PUT /checkpoints/{id}/parts", ({ actor, params, body }) =>
  editAtCheckpoint(actor, params.id, { type: "parts.edit", change: body }),
);
