import { setTimeout as sleep } from "node:timers/promises";
import { applyRetention } from "@/lib/engine/retention/apply-retention";
import { measureWhatGrew } from "@/lib/engine/storage";
import { removeAbandonedCgroups } from "@/lib/sessions/limits/cgroups";
import { repeat } from "../repeat";
import { removeUnusedCaches } from "./local-caches";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

const CHORES = [
  { warning: "Storage cannot be measured", everyMs: MINUTE_MS, chore: measureWhatGrew },
  { warning: "Old logs cannot be removed", everyMs: HOUR_MS, chore: applyRetention },
  { warning: "Unused caches cannot be removed", everyMs: HOUR_MS, chore: removeUnusedCaches },
];

/** Until `signal` aborts. A worker that has just started has better things to do, so the chores begin after a minute. */
export async function cleanUpOnSchedule(signal: AbortSignal): Promise<void> {
  await Promise.all([
    repeat("Abandoned cgroups cannot be removed", signal, () => removeAbandonedCgroups().then(() => MINUTE_MS)),
    ...CHORES.map(async ({ warning, everyMs, chore }) => {
      await sleep(MINUTE_MS, undefined, { signal }).catch(() => undefined);
      await repeat(warning, signal, () => chore(signal).then(() => everyMs));
    }),
  ]);
}
