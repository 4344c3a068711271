import { AppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";
import { readLastSeq, watchEvents } from "@/lib/engine/events";
import { type Actor, authorise } from "./access";
import { admitStream } from "@/lib/engine/open-streams";

export type Watched = "run" | "phase";

export interface Stretch {
  after: number;
  /** False ends the stream with what is stored now. */
  follow: boolean;
}

/** Yields pages of events, and counts among the organisation's streams, until `signal` aborts. It must in the end. */
export type Watch = (signal: AbortSignal) => AsyncIterator<RunEvent[], void>;

/** Refuses before anything is streamed, while a refusal can still be a status. */
export async function watchLog(actor: Actor, watched: Watched, id: string, { after, follow }: Stretch): Promise<Watch> {
  const { orgId } = await authorise(actor, "read", watched, id);
  const log = watched === "run" ? { orgId, runId: id } : { orgId, phaseId: id };
  const last = await readLastSeq(log);
  if (after > last) throw new AppError("invalid", `There is no event ${after} to resume from: the last is ${last}.`);
  const release = await admitStream(orgId);
  return (signal) => {
    signal.addEventListener("abort", release);
    return watchEvents(log, after, signal, follow ? Infinity : last);
  };
}
