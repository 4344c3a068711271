import { serve } from "@/app/api/_http";
import { openPreview } from "@/lib/operations/previews/open-preview";

export const GET = serve("GET /previews/{id}/open", async ({ actor, params, query }) => {
  const location = await openPreview(actor, params.id, query.path);
  return new Response(null, { status: 303, headers: { location } });
});
