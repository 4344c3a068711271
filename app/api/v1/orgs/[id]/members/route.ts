import { serve } from "@/app/api/_http";
import { listMembers } from "@/lib/operations/members/list-members";

export const GET = serve("GET /orgs/{id}/members", ({ actor, params, query }) => listMembers(actor, params.id, query));
