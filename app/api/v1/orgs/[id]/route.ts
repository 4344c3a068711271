import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { deletionSchema, organisationChangeSchema } from "@/lib/contracts/organisations";
import { changeOrganisation } from "@/lib/operations/organisations/change-organisation";
import { deleteOrganisation } from "@/lib/operations/organisations/delete-organisation";
import { getOrganisation } from "@/lib/operations/organisations/get-organisation";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getOrganisation(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, organisationChangeSchema);
  return Response.json(await changeOrganisation(actor, id, change));
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { name } = await readJson(request, deletionSchema);
  await deleteOrganisation(actor, id, name);
  return noContent();
});
