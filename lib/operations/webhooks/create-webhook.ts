import { AppError } from "@/lib/contracts/errors";
import { type IssuedWebhook, MAX_WEBHOOKS, type NewWebhook, webhookEventSchema } from "@/lib/contracts/webhooks";
import { sealWebhookSecret } from "@/lib/engine/webhooks/secret";
import { newWebhookSecret } from "@/lib/integrations/webhook";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { auditWebhook, webhookView } from "./stored-webhook";

/** Calls nobody. Where the address's name leads is checked at each connection. */
export async function createWebhook(
  actor: Actor,
  orgId: string,
  { url, events = webhookEventSchema.options }: NewWebhook,
): Promise<IssuedWebhook> {
  await authorise(actor, "webhook.change", "organisation", orgId);
  refusePrivateLiteral(new URL(url).hostname);

  const owner = { orgId, id: newId("webhook") };
  const secret = newWebhookSecret();
  return inOrganisation(orgId, async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`webhooks ${orgId}`}, 0))`;
    if ((await tx.webhook.count({ where: { orgId } })) >= MAX_WEBHOOKS)
      throw new AppError("too_large", `An organisation may have at most ${MAX_WEBHOOKS} webhooks.`);
    const webhook = await tx.webhook.create({
      data: { ...owner, url, events: [...new Set(events)], sealedSecret: sealWebhookSecret(secret, owner) },
    });
    await auditWebhook(tx, actor, webhook, "Added");
    return { ...webhookView(webhook), secret };
  });
}
