import { serve } from "@/app/api/_http";
import { answerCheckpoint } from "@/lib/operations/checkpoints/answer-checkpoint";

export const POST = serve("POST /checkpoints/{id}/answers", ({ actor, params, body }) =>
  answerCheckpoint(actor, params.id, body),
);
