import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { WebhookView } from "@/lib/contracts/webhooks";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cutPage, newestFirst } from "../paging";
import { webhookView } from "./stored-webhook";

export async function listWebhooks(
  actor: Actor,
  orgId: string,
  page: PageQuery,
): Promise<Page<"webhooks", WebhookView>> {
  await authorise(actor, "webhook.read", "organisation", orgId);
  const rows = await inOrganisation(orgId, (tx) => tx.webhook.findMany(newestFirst("createdAt", page, { orgId })));
  const { items, next } = cutPage(rows, page, (row) => [row.createdAt, row.id]);
  return { webhooks: items.map(webhookView), next };
}
