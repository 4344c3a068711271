import { setTimeout as sleep } from "node:timers/promises";
import { backOffMs } from "@/lib/platform/back-off";
import { repeatedWarning } from "@/lib/platform/repeated-warning";

/** `round` returns how long to rest. Its timer is the process's own, so it goes on while Redis is away. */
export async function repeat(warning: string, until: AbortSignal, round: () => Promise<number>): Promise<void> {
  const warn = repeatedWarning(warning);
  for (let failures = 0; !until.aborted;) {
    let rest: number;
    try {
      rest = await round();
      failures = 0;
    } catch (error) {
      warn(error);
      rest = backOffMs(++failures);
    }
    await sleep(rest, undefined, { signal: until }).catch(() => undefined);
  }
}
