import { authenticate, noContent, readJson, route } from "@/app/api/_http";
import { pipelineSourceSchema } from "@/lib/contracts/pipelines";
import { deletePipeline } from "@/lib/operations/pipelines/delete-pipeline";
import { savePipeline } from "@/lib/operations/pipelines/save-pipeline";

export const PUT = route<{ id: string; name: string }>(async (request, { id, name }) => {
  const actor = await authenticate(request);
  const source = await readJson(request, pipelineSourceSchema);
  return Response.json(await savePipeline(actor, id, name, source));
});

export const DELETE = route<{ id: string; name: string }>(async (request, { id, name }) => {
  const actor = await authenticate(request);
  await deletePipeline(actor, id, name);
  return noContent();
});
