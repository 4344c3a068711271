import { serve } from "@/app/api/_http";
import { deleteVariable, setVariable } from "@/lib/operations/environment/variables";

export const PUT = serve("PUT /projects/{id}/environment/variables", ({ actor, params, body }) =>
  setVariable(actor, params.id, body),
);

export const DELETE = serve("DELETE /projects/{id}/environment/variables", ({ actor, params, body }) =>
  deleteVariable(actor, params.id, body),
);
