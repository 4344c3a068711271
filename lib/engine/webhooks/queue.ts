import type { TEST_EVENT, WebhookEvent } from "@/lib/contracts/webhooks";
import type { Checkpoint } from "@/lib/core/state";
import { shorten } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { runUrl } from "../run-url";

const MAX_QUESTION_LENGTH = 2000;

/** The row of one message to one webhook. Its body is fixed now, and says how things stood at this moment. */
export function newDelivery(
  to: { orgId: string; webhookId: string; runId?: string },
  event: WebhookEvent | typeof TEST_EVENT,
  data: object,
): typeof to & { id: string; event: string; body: string } {
  const payload = { type: event, timestamp: new Date().toISOString(), data: { orgId: to.orgId, ...data } };
  return { ...to, id: newId("msg"), event, body: JSON.stringify(payload) };
}

/** Only writes rows, in the transaction of what it tells of. The demo's run sends none. */
export async function queueRunWebhooks(
  tx: Transaction,
  { orgId, runId }: { orgId: string; runId: string },
  event: WebhookEvent,
  details: object = {},
): Promise<void> {
  // The lock keeps a removal that is under way from failing the caller's transaction on a foreign key.
  const webhooks = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Webhook" WHERE "orgId" = ${orgId} AND enabled AND ${event} = ANY(events) FOR KEY SHARE`;
  if (webhooks.length === 0) return;

  const { project, ...run } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { id: true, title: true, status: true, branch: true, baseCommit: true, headCommit: true, project: true },
  });
  if (project.demo) return;
  const data = { project: { id: project.id, name: project.name }, run: { ...run, url: runUrl(runId) }, ...details };
  await tx.webhookDelivery.createMany({
    data: webhooks.map(({ id }) => newDelivery({ orgId, webhookId: id, runId }, event, data)),
  });
}

/** A child's question holds up its parent, which is the only run that a receiver has heard of. */
export function queueCheckpointWebhooks(
  tx: Transaction,
  run: { orgId: string; id: string; parentId: string | null },
  { id, type, question }: Checkpoint,
): Promise<void> {
  return queueRunWebhooks(tx, { orgId: run.orgId, runId: run.parentId ?? run.id }, "checkpoint.opened", {
    checkpoint: { id, type, question: shorten(question, MAX_QUESTION_LENGTH), url: runUrl(run.id) },
  });
}
