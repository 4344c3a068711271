import { serve } from "@/app/api/_http";
import { getUsage } from "@/lib/operations/usage/get-usage";

export const GET = serve("GET /orgs/{id}/usage", ({ actor, params, query }) => getUsage(actor, params.id, query.month));
