import { audit } from "@/lib/engine/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { acceptWebhook } from "./accept-webhook";

/** A null `webhook` removes it. */
export async function setSlackChannel(actor: Actor, orgId: string, webhook: string | null): Promise<void> {
  await authorise(actor, "organisation.change", "organisation", orgId);

  const change = webhook ? { sealedWebhook: acceptWebhook(webhook, { orgId, userId: null }) } : null;
  await inOrganisation(orgId, async (tx) => {
    if (change) await tx.slackChannel.upsert({ where: { orgId }, create: { orgId, ...change }, update: change });
    else await tx.slackChannel.deleteMany({ where: { orgId } });
    const summary = webhook ? `Set the Slack webhook, at ${new URL(webhook).host}` : "Removed the Slack webhook";
    await audit(tx, { orgId, actor, action: "organisation.change", summary });
  });
}
