import { serve } from "@/app/api/_http";
import { deletePipeline } from "@/lib/operations/pipelines/delete-pipeline";
import { savePipeline } from "@/lib/operations/pipelines/save-pipeline";

export const PUT = serve("PUT /projects/{id}/pipelines/{name}", ({ actor, params, body }) =>
  savePipeline(actor, params.id, params.name, body),
);

export const DELETE = serve("DELETE /projects/{id}/pipelines/{name}", ({ actor, params }) =>
  deletePipeline(actor, params.id, params.name),
);
