import { authenticate, route } from "@/app/api/_http";
import { listSections } from "@/lib/operations/parts/list-sections";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json({ sections: await listSections(actor, id) });
});
