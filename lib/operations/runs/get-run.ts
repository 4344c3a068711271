import type { RunView } from "@/lib/contracts/runs";
import { type Actor, authorise } from "../access";
import { readRunView } from "./views/run-view";

export async function getRun(actor: Actor, runId: string): Promise<RunView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return readRunView(orgId, runId);
}
