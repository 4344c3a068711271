import { serve } from "@/app/api/_http";
import { listSections } from "@/lib/operations/parts/list-sections";

export const GET = serve("GET /runs/{id}/sections", async ({ actor, params }) => ({
  sections: await listSections(actor, params.id),
}));
