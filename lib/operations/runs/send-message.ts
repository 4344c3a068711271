import type { NewMessage } from "@/lib/contracts/runs";
import { applyInput } from "@/lib/engine/apply-input";
import { newId } from "@/lib/platform/ids";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";

export async function sendMessage(actor: Actor, runId: string, { text }: NewMessage): Promise<{ id: string }> {
  const { orgId } = await authorise(actor, "run.chat", "run", runId);
  const id = newId("message");
  await applyInput(orgId, runId, { type: "message.send", by: personOf(actor), id, text });
  return { id };
}
