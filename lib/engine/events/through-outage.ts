import { setTimeout as sleep } from "node:timers/promises";
import { repeatedWarning } from "@/lib/platform/repeated-warning";

const FIRST_DELAY_MS = 50;
const LONGEST_DELAY_MS = 2000;

const warn = repeatedWarning("The event log cannot be reached");

/**
 * Repeats a transaction until it commits, and rejects only once `signal` aborts. `work` must be safe to repeat after
 * a commit, because a commit's acknowledgement can be lost.
 */
export async function throughOutage<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
    try {
      return await work();
    } catch (error) {
      warn(error);
      await sleep(delay, undefined, { signal });
    }
  }
}
