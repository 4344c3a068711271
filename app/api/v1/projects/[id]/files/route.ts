import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { readProjectPath } from "@/lib/operations/projects/read-project-path";

const querySchema = z.object({ path: z.string().max(4096).default("") });

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await readProjectPath(actor, id, readQuery(request, querySchema).path));
});
