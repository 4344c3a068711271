import { AppError } from "@/lib/contracts/errors";
import { type WebhookView, webhookViewSchema } from "@/lib/contracts/webhooks";
import { audit } from "@/lib/engine/audit";
import type { Webhook } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

export function webhookView({ id, url, events, enabled, createdAt }: Webhook): WebhookView {
  return webhookViewSchema.parse({ id, url, events, enabled, createdAt: createdAt.toISOString() });
}

export async function findWebhook(tx: Transaction, id: string): Promise<Webhook> {
  const webhook = await tx.webhook.findUnique({ where: { id } });
  if (!webhook) throw new AppError("not_found", "There is no such webhook.");
  return webhook;
}

/** Names only the host, since some receivers keep a secret in their address. */
export function auditWebhook(tx: Transaction, actor: Actor, { orgId, url }: Webhook, did: string): Promise<void> {
  const summary = `${did} the webhook at ${new URL(url).host}`;
  return audit(tx, { orgId, actor, action: "organisation.webhooks", summary });
}
