import { authenticate, noContent, route } from "@/app/api/_http";
import { reviewNow } from "@/lib/operations/runs/review-now";

export const POST = route<{ id: string; taskId: string }>(async (request, { id, taskId }) => {
  await reviewNow(await authenticate(request), id, taskId);
  return noContent();
});
