import { setTimeout as sleep } from "node:timers/promises";
import { backOffMs } from "../back-off";
import { singleton } from "../singleton";

const PATIENCE_MS = 5 * 60_000;
/** For a failure that is no outage, such as a deadlock. */
const ORDINARY_TRIES = 3;

const latest = singleton<{ at: number | null }>("database-outage", () => ({ at: null }));

export function noteOutage(): void {
  latest().at = performance.now();
}

/** Since this process last failed to reach the database. Null if it never has. */
export function secondsSinceOutage(): number | null {
  const { at } = latest();
  return at === null ? null : (performance.now() - at) / 1000;
}

/** The function that it returns says whether the database has been away since. */
export function watchForOutage(): () => boolean {
  const before = latest().at;
  return () => latest().at !== before;
}

/** `work` must be safe to repeat after its commit, whose acknowledgement can be lost. */
export async function outlastOutage<Result>(work: () => Promise<Result>): Promise<Result> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let tries = 1; ; tries += 1) {
    const wasAway = watchForOutage();
    try {
      return await work();
    } catch (error) {
      if (wasAway() ? performance.now() > deadline : tries >= ORDINARY_TRIES) throw error;
      await sleep(backOffMs(tries));
    }
  }
}
