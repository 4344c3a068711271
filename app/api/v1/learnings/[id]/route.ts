import { serve } from "@/app/api/_http";
import { changeLearning } from "@/lib/operations/learnings/change-learning";
import { deleteLearning } from "@/lib/operations/learnings/delete-learning";

export const PATCH = serve("PATCH /learnings/{id}", ({ actor, params, body }) =>
  changeLearning(actor, params.id, body),
);

export const DELETE = serve("DELETE /learnings/{id}", ({ actor, params }) => deleteLearning(actor, params.id));
