import { serve } from "@/app/api/_http";
import { listLearnings } from "@/lib/operations/learnings/list-learnings";

export const GET = serve("GET /orgs/{id}/learnings", ({ actor, params, query }) =>
  listLearnings(actor, params.id, query),
);
