import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { seqSchema } from "@/app/api/_http/seq-schema";
import { readLog } from "@/lib/operations/runs/read-log";

const querySchema = z.object({
  before: seqSchema.optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(200),
  phase: z.string().min(1).optional(),
});

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ events: await readLog(actor, id, readQuery(request, querySchema)) });
});
