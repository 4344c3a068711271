import { authenticate, readJson, route } from "@/app/api/_http";
import { newOrganisationSchema } from "@/lib/contracts/organisations";
import { createOrganisation } from "@/lib/operations/organisations/create-organisation";

export const POST = route(async (request) => {
  const actor = await authenticate(request);
  const organisation = await readJson(request, newOrganisationSchema);
  return Response.json(await createOrganisation(actor, organisation), { status: 201 });
});
