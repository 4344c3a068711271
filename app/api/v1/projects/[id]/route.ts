import { authenticate, readJson, route } from "@/app/api/_http";
import { projectChangeSchema } from "@/lib/contracts/projects";
import { changeProject } from "@/lib/operations/projects/change-project";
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
