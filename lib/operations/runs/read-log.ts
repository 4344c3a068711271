import type { RunEvent } from "@/lib/contracts/events";
import { type LogPage, readEventsBefore } from "@/lib/engine/events";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function readLog(actor: Actor, runId: string, page: LogPage): Promise<RunEvent[]> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  return inOrganisation(orgId, (tx) => readEventsBefore(tx, runId, page));
}
