import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { upstreamChangeSchema } from "@/lib/contracts/upstream";
import { setUpstream } from "@/lib/operations/projects/set-upstream";

export const PUT = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  await setUpstream(actor, id, await readJson(request, upstreamChangeSchema));
  return noContent();
});

export const DELETE = route<{ id: string }>(async (request, { id }) => {
  await setUpstream(await authenticate(request), id, null);
  return noContent();
});
