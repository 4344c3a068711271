import { authenticate, readQuery, route } from "@/app/api/_http";
import { readUpload } from "@/app/api/_http/upload";
import { briefQuerySchema } from "@/lib/contracts/briefs";
import { previewBrief } from "@/lib/operations/briefs/preview-brief";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const query = readQuery(request, briefQuerySchema);
  return Response.json(await previewBrief(actor, id, query, () => readUpload(request)));
});
