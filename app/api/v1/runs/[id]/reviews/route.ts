import { serve } from "@/app/api/_http";
import { sendReview } from "@/lib/operations/reviews/send-review";

export const POST = serve("POST /runs/{id}/reviews", ({ actor, params, body }) => sendReview(actor, params.id, body));
