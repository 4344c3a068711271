import { z } from "zod";
import { authenticate, readQuery, route } from "@/app/api/_http";
import { openPreview } from "@/lib/operations/previews/open-preview";

const querySchema = z.object({ path: z.string().max(4000).default("/") });

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const location = await openPreview(actor, id, readQuery(request, querySchema).path);
  return new Response(null, { status: 303, headers: { location } });
});
