import { type DeliveryTry, deliveryTrySchema } from "@/lib/contracts/webhooks";
import { postWebhook, WEBHOOK_SECONDS } from "@/lib/integrations/webhook";
import type { WebhookDelivery } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Outbox, sendDue, settle } from "../outbox/rows";
import { openWebhookSecret } from "./secret";

/** The last try comes about 34 hours after the first. */
export const WEBHOOK_OUTBOX: Outbox = {
  table: "WebhookDelivery",
  maxTries: 14,
  firstWaitSeconds: 15,
  longestTrySeconds: WEBHOOK_SECONDS * 2,
};
const MAX_TRIES_KEPT = 20;
/** By the Standard Webhooks scheme, the receiver wants no more. */
const GONE = 410;

export function deliverWebhooks(): Promise<boolean> {
  return sendDue(WEBHOOK_OUTBOX, deliver);
}

async function deliver(delivery: WebhookDelivery): Promise<void> {
  const { id, orgId, webhookId } = delivery;
  const webhook = await inOrganisation(orgId, (tx) => tx.webhook.findUnique({ where: { id: webhookId } }));
  if (!webhook) return;

  const secret = webhook.enabled ? openWebhookSecret(webhook) : null;
  const tried = secret ? await postWebhook({ url: webhook.url, secret }, delivery) : notSent(webhook.enabled);
  const isGone = tried.httpStatus === GONE;
  const tries = [...deliveryTrySchema.array().parse(delivery.tries), tried].slice(-MAX_TRIES_KEPT);
  await inOrganisation(orgId, async (tx) => {
    if (isGone) await tx.webhook.updateMany({ where: { id: webhookId, url: webhook.url }, data: { enabled: false } });
    await tx.webhookDelivery.updateMany({ where: { id }, data: { tries } });
    await settle(tx, WEBHOOK_OUTBOX, delivery, tried.problem !== null && secret !== null && !isGone);
  });
}

function notSent(enabled: boolean): DeliveryTry {
  const problem = enabled
    ? "Its secret cannot be decrypted with this PROOFLINE_ENCRYPTION_KEY. Make a new one."
    : "The webhook is turned off.";
  return { at: new Date().toISOString(), durationMs: 0, httpStatus: null, problem };
}
