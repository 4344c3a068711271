import { serve } from "@/app/api/_http";
import { getProviderHealth } from "@/lib/operations/providers/get-provider-health";

export const GET = serve("GET /orgs/{id}/provider-health", async ({ actor, params }) => ({
  providers: await getProviderHealth(actor, params.id),
}));
