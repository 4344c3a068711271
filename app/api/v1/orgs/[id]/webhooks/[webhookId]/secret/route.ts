import { serve } from "@/app/api/_http";
import { replaceWebhookSecret } from "@/lib/operations/webhooks/replace-webhook-secret";

export const POST = serve("POST /orgs/{id}/webhooks/{webhookId}/secret", ({ actor, params }) =>
  replaceWebhookSecret(actor, params.id, params.webhookId),
);
