import { serve } from "@/app/api/_http";
import { listProviders } from "@/lib/operations/providers/list-providers";

export const GET = serve("GET /orgs/{id}/providers", async ({ actor, params }) => ({
  providers: await listProviders(actor, params.id),
}));
