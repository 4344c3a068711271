import { authenticate, route } from "@/app/api/_http";
import { takeOver } from "@/lib/operations/runs/take-over";

export const POST = route<{ id: string; taskId: string }>(async (request, { id, taskId }) =>
  Response.json(await takeOver(await authenticate(request), id, taskId)),
);
