import { serve } from "@/app/api/_http";
import { invite } from "@/lib/operations/invitations/invite";
import { listInvitations } from "@/lib/operations/invitations/list-invitations";

export const GET = serve("GET /orgs/{id}/invitations", ({ actor, params, query }) =>
  listInvitations(actor, params.id, query),
);

export const POST = serve("POST /orgs/{id}/invitations", ({ actor, params, body }) => invite(actor, params.id, body));
