import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { getChanges } from "@/lib/operations/runs/get-changes";

const querySchema = z.object({ task: z.string().min(1).optional() });

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await getChanges(actor, id, readQuery(request, querySchema).task));
});
