import { serve } from "@/app/api/_http";
import { createProject } from "@/lib/operations/projects/create-project";
import { listProjects } from "@/lib/operations/projects/list-projects";

export const GET = serve("GET /orgs/{id}/projects", ({ actor, params, query }) =>
  listProjects(actor, params.id, query),
);

export const POST = serve("POST /orgs/{id}/projects", ({ actor, params, body }) =>
  createProject(actor, params.id, body),
);
