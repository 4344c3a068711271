import { authenticate, route } from "@/app/api/_http";
import { startDemo } from "@/lib/operations/runs/start-demo";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  return Response.json(await startDemo(actor, id), { status: 201 });
});
