import { serve } from "@/app/api/_http";
import { changeProject } from "@/lib/operations/projects/change-project";
import { deleteProject } from "@/lib/operations/projects/delete-project";
import { getProject } from "@/lib/operations/projects/get-project";

export const GET = serve("GET /projects/{id}", ({ actor, params }) => getProject(actor, params.id));

export const PATCH = serve("PATCH /projects/{id}", ({ actor, params, body }) => changeProject(actor, params.id, body));

export const DELETE = serve("DELETE /projects/{id}", ({ actor, params, body }) =>
  deleteProject(actor, params.id, body.name),
);
