import { serve } from "@/app/api/_http";
import { getScreenshot } from "@/lib/operations/runs/get-screenshot";

export const GET = serve("GET /runs/{id}/evidence/{evidenceId}/screenshots/{index}", async ({ actor, params }) => {
  const png = await getScreenshot(actor, params.id, params.evidenceId, Number(params.index));
  return new Response(new Uint8Array(png), {
    headers: { "content-type": "image/png", "x-content-type-options": "nosniff" },
  });
});
