import { serve } from "@/app/api/_http";
import { createOrganisation } from "@/lib/operations/organisations/create-organisation";

export const POST = serve("POST /orgs", ({ actor, body }) => createOrganisation(actor, body));
