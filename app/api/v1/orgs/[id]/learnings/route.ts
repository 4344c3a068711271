import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { listLearnings } from "@/lib/operations/learnings/list-learnings";

const querySchema = z.object({ search: z.string().trim().max(500).optional() });

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const { search } = readQuery(request, querySchema);
  return Response.json({ learnings: await listLearnings(actor, id, search) });
});
