import { applyInput } from "@/lib/engine/apply-input";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";

export async function cancelRun(actor: Actor, runId: string): Promise<void> {
  const { orgId } = await authorise(actor, "run.control", "run", runId);
  await applyInput(orgId, runId, { type: "run.cancel", by: personOf(actor) });
}
