import { authenticate, readJson, route } from "@/app/api/_http";
import { newMessageSchema } from "@/lib/contracts/runs";
import { sendMessage } from "@/lib/operations/runs/send-message";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const message = await readJson(request, newMessageSchema);
  return Response.json(await sendMessage(actor, id, message), { status: 201 });
});
