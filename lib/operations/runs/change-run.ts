import type { RunChange, RunView } from "@/lib/contracts/runs";
import { applyInput } from "@/lib/engine/apply-input";
import { type Actor, authorise } from "../access";
import { personOf } from "./person-of";
import { readRunView } from "./views/run-view";

export async function changeRun(actor: Actor, runId: string, { budget }: RunChange): Promise<RunView> {
  const { orgId } = await authorise(actor, "run.budget", "run", runId);
  await applyInput(orgId, runId, { type: "run.budget", by: personOf(actor), budget });
  return readRunView(orgId, runId);
}
