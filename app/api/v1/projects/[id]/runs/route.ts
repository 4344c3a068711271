import { atMost, authenticate, readJson, route } from "@/app/api/_http";
import { MAX_FILE_MEGABYTES } from "@/lib/contracts/briefs";
import { newRunSchema } from "@/lib/contracts/runs";
import { listProjectRuns } from "@/lib/operations/runs/list-project-runs";
import { startRun } from "@/lib/operations/runs/start-run";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ runs: await listProjectRuns(actor, id) });
});

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  // Escapes in JSON can make a brief several times its own size.
  const run = await readJson(request, newRunSchema, atMost(MAX_FILE_MEGABYTES));
  return Response.json(await startRun(actor, id, run), { status: 201 });
});
