import type { WebhookChange, WebhookView } from "@/lib/contracts/webhooks";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { auditWebhook, findWebhook, webhookView } from "./stored-webhook";

export async function changeWebhook(
  actor: Actor,
  orgId: string,
  id: string,
  { url, events, enabled }: WebhookChange,
): Promise<WebhookView> {
  await authorise(actor, "webhook.change", "organisation", orgId);
  if (url) refusePrivateLiteral(new URL(url).hostname);

  return inOrganisation(orgId, async (tx) => {
    const before = await findWebhook(tx, id);
    const data = { url, enabled, events: events && [...new Set(events)] };
    const webhook = await tx.webhook.update({ where: { id }, data });
    const turned = webhook.enabled ? "Turned on" : "Turned off";
    await auditWebhook(tx, actor, webhook, webhook.enabled === before.enabled ? "Changed" : turned);
    return webhookView(webhook);
  });
}
