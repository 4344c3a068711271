import { serve } from "@/app/api/_http";
import { changeOrganisation } from "@/lib/operations/organisations/change-organisation";
import { deleteOrganisation } from "@/lib/operations/organisations/delete-organisation";
import { getOrganisation } from "@/lib/operations/organisations/get-organisation";

export const GET = serve("GET /orgs/{id}", ({ actor, params }) => getOrganisation(actor, params.id));

export const PATCH = serve("PATCH /orgs/{id}", ({ actor, params, body }) => changeOrganisation(actor, params.id, body));

export const DELETE = serve("DELETE /orgs/{id}", ({ actor, params, body }) =>
  deleteOrganisation(actor, params.id, body.name),
);
