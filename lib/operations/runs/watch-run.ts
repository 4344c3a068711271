import { AppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";
import { lastSeq, watchEvents } from "@/lib/engine/events";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** Yields pages of events until `signal` aborts. */
export type Watch = (signal: AbortSignal) => AsyncIterator<RunEvent[], void>;

/** Refuses before anything is streamed, while a refusal can still be a status. */
export async function watchRun(actor: Actor, runId: string, after: number): Promise<Watch> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const last = await inOrganisation(orgId, (tx) => lastSeq(tx, runId));
  if (after > last) throw new AppError("invalid", `There is no event ${after} to resume from: the last is ${last}.`);
  return (signal) => watchEvents({ orgId, runId }, after, signal);
}
