import { serve } from "@/app/api/_http";
import { listComments } from "@/lib/operations/reviews/list-comments";

export const GET = serve("GET /runs/{id}/comments", ({ actor, params, query }) =>
  listComments(actor, params.id, query),
);
