import { serve } from "@/app/api/_http";
import { getWholeBrief } from "@/lib/operations/parts/get-whole-brief";

export const GET = serve("GET /runs/{id}/brief", async ({ actor, params }) => {
  return new Response(await getWholeBrief(actor, params.id), {
    headers: {
      "content-type": "text/markdown; charset=utf-8",
      "content-disposition": 'attachment; filename="brief.md"',
    },
  });
});
