import { AppError } from "@/lib/contracts/errors";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import {
  deliveryTrySchema,
  TEST_EVENT,
  type WebhookDeliveryView,
  webhookDeliveryViewSchema,
} from "@/lib/contracts/webhooks";
import { markDueNow } from "@/lib/engine/outbox/rows";
import { isoTime } from "@/lib/engine/time";
import { newDelivery } from "@/lib/engine/webhooks/queue";
import type { WebhookDelivery } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { rateLimit } from "@/lib/platform/rate-limit";
import { type Actor, authorise } from "../access";
import { cutPage, newestFirst } from "../paging";
import { findWebhook } from "./stored-webhook";

/** Workers send for all organisations in turn, so one of them must not be able to fill the line. */
const sentByHand = rateLimit({
  name: "webhooks-by-hand",
  attempts: 120,
  perSeconds: 60,
  refusal: "This organisation has sent too many webhooks by hand.",
});

export async function listDeliveries(
  actor: Actor,
  orgId: string,
  webhookId: string,
  page: PageQuery,
): Promise<Page<"deliveries", WebhookDeliveryView>> {
  await authorise(actor, "webhook.read", "organisation", orgId);
  const rows = await inOrganisation(orgId, async (tx) => {
    await findWebhook(tx, webhookId);
    return tx.webhookDelivery.findMany(newestFirst("createdAt", page, { webhookId }));
  });
  const { items, next } = cutPage(rows, page, (row) => [row.createdAt, row.id]);
  return { deliveries: items.map(deliveryView), next };
}

export function testWebhook(actor: Actor, orgId: string, webhookId: string): Promise<WebhookDeliveryView> {
  return sendByHand(actor, orgId, webhookId, (tx) =>
    tx.webhookDelivery.create({ data: newDelivery({ orgId, webhookId }, TEST_EVENT, {}) }),
  );
}

/** The same id and body, with a fresh signature and a fresh round of tries. */
export function redeliver(actor: Actor, orgId: string, webhookId: string, id: string): Promise<WebhookDeliveryView> {
  return sendByHand(actor, orgId, webhookId, async (tx) => {
    if ((await tx.webhookDelivery.count({ where: { id, webhookId } })) === 0)
      throw new AppError("not_found", "There is no such delivery.");
    await markDueNow(tx, "WebhookDelivery", id);
    return tx.webhookDelivery.findUniqueOrThrow({ where: { id } });
  });
}

async function sendByHand(
  actor: Actor,
  orgId: string,
  webhookId: string,
  queue: (tx: Transaction) => Promise<WebhookDelivery>,
): Promise<WebhookDeliveryView> {
  await authorise(actor, "webhook.change", "organisation", orgId);
  await sentByHand.take(orgId);
  return inOrganisation(orgId, async (tx) => {
    const { enabled } = await findWebhook(tx, webhookId);
    if (!enabled) throw new AppError("conflict", "The webhook is turned off. Turn it on first.");
    return deliveryView(await queue(tx));
  });
}

function deliveryView({ id, event, body, dueAt, createdAt, ...row }: WebhookDelivery): WebhookDeliveryView {
  const tries = deliveryTrySchema.array().parse(row.tries);
  const status = dueAt ? "pending" : tries.at(-1)?.problem ? "failed" : "delivered";
  const times = { nextTryAt: isoTime(dueAt), createdAt: isoTime(createdAt) };
  return webhookDeliveryViewSchema.parse({ id, event, status, body, tries, ...times });
}
