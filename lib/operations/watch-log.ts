import { AppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";
import { lastSeq, watchEvents } from "@/lib/engine/events";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "./access";

export type Watched = "run" | "phase";

/** Yields pages of events until `signal` aborts. */
export type Watch = (signal: AbortSignal) => AsyncIterator<RunEvent[], void>;

/** Refuses before anything is streamed, while a refusal can still be a status. */
export async function watchLog(actor: Actor, watched: Watched, id: string, after: number): Promise<Watch> {
  const { orgId } = await authorise(actor, "read", watched, id);
  const last = await inOrganisation(orgId, (tx) => lastSeq(tx, id));
  if (after > last) throw new AppError("invalid", `There is no event ${after} to resume from: the last is ${last}.`);
  return (signal) => watchEvents(watched === "run" ? { orgId, runId: id } : { orgId, phaseId: id }, after, signal);
}
