import { authenticate, readJson, route } from "@/app/api/_http";
import { defaultPipelineSchema } from "@/lib/contracts/pipelines";
import { listPipelines } from "@/lib/operations/pipelines/list-pipelines";
import { setDefaultPipeline } from "@/lib/operations/pipelines/set-default-pipeline";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await listPipelines(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const choice = await readJson(request, defaultPipelineSchema);
  return Response.json(await setDefaultPipeline(actor, id, choice));
});
