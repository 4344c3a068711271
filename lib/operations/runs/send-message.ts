import type { NewMessage } from "@/lib/contracts/runs";
import { applyOnce } from "@/lib/engine/apply-input";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { onceForKey } from "../idempotency";
import { personOf } from "./person-of";

export async function sendMessage(
  actor: Actor,
  runId: string,
  { text }: NewMessage,
  idempotencyKey?: string,
): Promise<{ id: string }> {
  const { orgId } = await authorise(actor, "run.chat", "run", runId);
  const request = { orgId, userId: actor.id, key: idempotencyKey, asked: ["message.send", runId, text] };
  const id = await onceForKey(request, async (remember) => {
    const madeId = newId("message");
    await applyOnce(orgId, runId, async (tx) => {
      await remember(tx, { runId, madeId });
      return { type: "message.send", by: personOf(actor), id: madeId, text };
    });
    return madeId;
  });
  return { id };
}
