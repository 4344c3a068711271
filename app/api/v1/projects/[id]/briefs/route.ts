import { authenticate, readJson, route } from "@/app/api/_http";
import { typedBriefSchema } from "@/lib/contracts/briefs";
import { readNamedFiles } from "@/lib/operations/briefs/read-named-files";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await readNamedFiles(actor, id, await readJson(request, typedBriefSchema)));
});
