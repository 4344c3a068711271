import type { Pause } from "@/lib/contracts/runs";
import { applyInput } from "@/lib/engine/apply-input";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";

export async function pauseRun(actor: Actor, runId: string, { when = "now" }: Pause): Promise<void> {
  const { orgId } = await authorise(actor, "run.control", "run", runId);
  await applyInput(orgId, runId, { type: "run.pause", by: personOf(actor), when });
}
