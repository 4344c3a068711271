import type { IssuedWebhook } from "@/lib/contracts/webhooks";
import { sealWebhookSecret } from "@/lib/engine/webhooks/secret";
import { newWebhookSecret } from "@/lib/integrations/webhook";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { auditWebhook, findWebhook, webhookView } from "./stored-webhook";

/** Every try from now on is signed with the new one, so what the receiver refuses until it has that is not lost. */
export async function replaceWebhookSecret(actor: Actor, orgId: string, id: string): Promise<IssuedWebhook> {
  await authorise(actor, "webhook.change", "organisation", orgId);
  const secret = newWebhookSecret();
  return inOrganisation(orgId, async (tx) => {
    const webhook = await findWebhook(tx, id);
    await tx.webhook.update({ where: { id }, data: { sealedSecret: sealWebhookSecret(secret, webhook) } });
    await auditWebhook(tx, actor, webhook, "Replaced the secret of");
    return { ...webhookView(webhook), secret };
  });
}
