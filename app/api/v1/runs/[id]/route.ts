import { authenticate, readJson, route } from "@/app/api/_http";
import { runChangeSchema } from "@/lib/contracts/runs";
import { changeRun } from "@/lib/operations/runs/change-run";
import { getRun } from "@/lib/operations/runs/get-run";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getRun(actor, id));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const change = await readJson(request, runChangeSchema);
  return Response.json(await changeRun(actor, id, change));
});
