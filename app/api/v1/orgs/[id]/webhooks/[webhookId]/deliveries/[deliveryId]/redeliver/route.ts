import { serve } from "@/app/api/_http";
import { redeliver } from "@/lib/operations/webhooks/deliveries";

export const POST = serve(
  "POST /orgs/{id}/webhooks/{webhookId}/deliveries/{deliveryId}/redeliver",
  ({ actor, params }) => redeliver(actor, params.id, params.webhookId, params.deliveryId),
);
