import { serve } from "@/app/api/_http";
import { listDeliveries } from "@/lib/operations/webhooks/deliveries";

export const GET = serve("GET /orgs/{id}/webhooks/{webhookId}/deliveries", ({ actor, params, query }) =>
  listDeliveries(actor, params.id, params.webhookId, query),
);
