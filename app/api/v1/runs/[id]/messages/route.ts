import { serve } from "@/app/api/_http";
import { sendMessage } from "@/lib/operations/runs/send-message";

export const POST = serve("POST /runs/{id}/messages", ({ actor, params, body, idempotencyKey }) =>
  sendMessage(actor, params.id, body, idempotencyKey),
);
