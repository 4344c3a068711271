import { authenticate, route } from "@/app/api/_http";
import { getTimeline } from "@/lib/operations/runs/get-timeline";

export const GET = route<{ id: string; attemptId: string }>(async (request, { id, attemptId }) =>
  Response.json(await getTimeline(await authenticate(request), id, attemptId)),
);
