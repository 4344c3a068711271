import { serve } from "@/app/api/_http";
import { changeWebhook } from "@/lib/operations/webhooks/change-webhook";
import { deleteWebhook } from "@/lib/operations/webhooks/delete-webhook";

export const PATCH = serve("PATCH /orgs/{id}/webhooks/{webhookId}", ({ actor, params, body }) =>
  changeWebhook(actor, params.id, params.webhookId, body),
);

export const DELETE = serve("DELETE /orgs/{id}/webhooks/{webhookId}", ({ actor, params }) =>
  deleteWebhook(actor, params.id, params.webhookId),
);
