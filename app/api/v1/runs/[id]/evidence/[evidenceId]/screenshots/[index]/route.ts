import { authenticate, route } from "@/app/api/_http";
import { getScreenshot } from "@/lib/operations/runs/get-screenshot";

export const GET = route<{ id: string; evidenceId: string; index: string }>(async (request, params) => {
  const actor = await authenticate(request);
  const png = await getScreenshot(actor, params.id, params.evidenceId, Number(params.index));
  return new Response(new Uint8Array(png), {
    headers: { "content-type": "image/png", "x-content-type-options": "nosniff" },
  });
});
