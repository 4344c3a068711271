import { authenticate, readJson, route } from "@/app/api/_http";
import { newProjectSchema } from "@/lib/contracts/projects";
import { createProject } from "@/lib/operations/projects/create-project";
import { listProjects } from "@/lib/operations/projects/list-projects";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ projects: await listProjects(actor, id) });
});

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const project = await readJson(request, newProjectSchema);
  return Response.json(await createProject(actor, id, project), { status: 201 });
});
