import { serve } from "@/app/api/_http";
import { testWebhook } from "@/lib/operations/webhooks/deliveries";

export const POST = serve("POST /orgs/{id}/webhooks/{webhookId}/test", ({ actor, params }) =>
  testWebhook(actor, params.id, params.webhookId),
);
