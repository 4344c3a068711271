import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { deletionSchema } from "@/lib/contracts/organisations";
import { projectChangeSchema } from "@/lib/contracts/projects";
import { changeProject } from "@/lib/operations/projects/change-project";
import { deleteProject } from "@/lib/operations/projects/delete-project";
import { getProject } from "@/lib/operations/projects/get-project";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getProject(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, projectChangeSchema);
  return Response.json(await changeProject(actor, id, change));
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { name } = await readJson(request, deletionSchema);
  await deleteProject(actor, id, name);
  return noContent();
});
