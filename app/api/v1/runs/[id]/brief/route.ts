import { authenticate, route } from "@/app/api/_http";
import { getWholeBrief } from "@/lib/operations/parts/get-whole-brief";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return new Response(await getWholeBrief(actor, id), {
    headers: {
      "content-type": "text/markdown; charset=utf-8",
      "content-disposition": 'attachment; filename="brief.md"',
    },
  });
});
