import { serve } from "@/app/api/_http";
import { listPipelines } from "@/lib/operations/pipelines/list-pipelines";
import { setDefaultPipeline } from "@/lib/operations/pipelines/set-default-pipeline";

export const GET = serve("GET /projects/{id}/pipelines", ({ actor, params }) => listPipelines(actor, params.id));

export const PATCH = serve("PATCH /projects/{id}/pipelines", ({ actor, params, body }) =>
  setDefaultPipeline(actor, params.id, body),
);
