import { setMaxListeners } from "node:events";
import { config } from "@/lib/platform/config";
import type { FullDisk } from "@/lib/platform/full-disk";
import { consumePhases, type Lane, LANES } from "@/lib/platform/queue";
import { sessionsClosed } from "./environment/project-session";
import { runPhase } from "./run-phase";

/** A stretch of time in which a worker takes phases. It ends with a drain, or with a full disk. */
export interface Shift {
  isTakingWork(): boolean;
  /** Takes no more phases, and resolves once those under way are handed back. */
  end(why?: FullDisk): Promise<void>;
}

export function beginShift(): Shift {
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  const underWay = new Set<Promise<void>>();
  const takeFrom = (lane: Lane) => (phaseId: string) => {
    const work = runPhase({ lane, phaseId }, ending.signal).finally(() => underWay.delete(work));
    underWay.add(work);
    return work;
  };
  const consumers = LANES.map((lane) => consumePhases(lane, config().workerSessions, takeFrom(lane)));

  return {
    isTakingWork: () => !ending.signal.aborted && consumers.every((consumer) => consumer.isTakingJobs()),
    async end(why) {
      ending.abort(why);
      await Promise.allSettled([...consumers.splice(0).map((consumer) => consumer.close()), ...underWay]);
      await sessionsClosed();
    },
  };
}
