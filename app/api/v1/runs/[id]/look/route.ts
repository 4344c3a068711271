import { serve } from "@/app/api/_http";
import { recordLook } from "@/lib/operations/reviews/record-look";

export const PUT = serve("PUT /runs/{id}/look", ({ actor, params, body }) => recordLook(actor, params.id, body.commit));
