import { authenticate, readJson, route } from "@/app/api/_http";
import { buildRequestSchema } from "@/lib/contracts/environment";
import { getBuildStatus, requestBuild } from "@/lib/operations/environment/builds";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getBuildStatus(actor, id));
});

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const wanted = await readJson(request, buildRequestSchema);
  return Response.json(await requestBuild(actor, id, wanted), { status: 201 });
});
