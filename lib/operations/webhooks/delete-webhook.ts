import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { auditWebhook, findWebhook } from "./stored-webhook";

/** Its log goes with it, and so does whatever had yet to be delivered. */
export async function deleteWebhook(actor: Actor, orgId: string, id: string): Promise<void> {
  await authorise(actor, "webhook.change", "organisation", orgId);
  await inOrganisation(orgId, async (tx) => {
    const webhook = await findWebhook(tx, id);
    await tx.webhook.deleteMany({ where: { id } });
    await auditWebhook(tx, actor, webhook, "Removed");
  });
}
