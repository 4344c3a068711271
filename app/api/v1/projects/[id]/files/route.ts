import { serve } from "@/app/api/_http";
import { readProjectPath } from "@/lib/operations/projects/read-project-path";

export const GET = serve("GET /projects/{id}/files", ({ actor, params, query }) =>
  readProjectPath(actor, params.id, query.path),
);
