import { authenticate, readJson, route } from "@/app/api/_http";
import { newReviewSchema } from "@/lib/contracts/reviews";
import { sendReview } from "@/lib/operations/reviews/send-review";

export const POST = route<{ id: string }>(async (request, { id }) => {
  const actor = await authenticate(request);
  const review = await readJson(request, newReviewSchema);
  return Response.json(await sendReview(actor, id, review), { status: 201 });
});
