import { serve } from "@/app/api/_http";
import { createWebhook } from "@/lib/operations/webhooks/create-webhook";
import { listWebhooks } from "@/lib/operations/webhooks/list-webhooks";

export const GET = serve("GET /orgs/{id}/webhooks", ({ actor, params, query }) =>
  listWebhooks(actor, params.id, query),
);

export const POST = serve("POST /orgs/{id}/webhooks", ({ actor, params, body }) =>
  createWebhook(actor, params.id, body),
);
