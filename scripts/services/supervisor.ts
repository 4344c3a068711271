import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../support/refusal";
import type { Child } from "./child";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;

export interface Service {
  /** Stops the child and starts another at once. */
  reload(): Promise<void>;
  stop(): Promise<void>;
}

/** Replaces `first` with what `start` gives, whenever it ends, until it is told to stop. */
export function supervise(first: Child, start: () => Child | Promise<Child>, report = console.error): Service {
  let child: Child | undefined = first;
  let stopping = false;
  /** Aborted when the next ending is one that we asked for. */
  let asked = new AbortController();

  async function watch(): Promise<void> {
    let ending = first.ended;
    for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
      const since = performance.now();
      const how = await ending;
      if (asked.signal.aborted || performance.now() - since > LONGEST_DELAY_MS) delay = FIRST_DELAY_MS;
      if (!asked.signal.aborted) report(`${how} Starting it again in ${delay / 1000} s.`);
      await sleep(delay, undefined, { signal: asked.signal }).catch(() => {});
      if (stopping) return;
      asked = new AbortController();
      ending = runOnce().catch(messageOf);
    }
  }

  async function runOnce(): Promise<string> {
    child = undefined;
    child = await start();
    // Asked while there was no child to tell.
    if (asked.signal.aborted) await child.stop();
    return child.ended;
  }

  async function reload(): Promise<void> {
    asked.abort();
    await child?.stop();
  }

  const watching = watch();
  return {
    reload,
    async stop() {
      stopping = true;
      await reload();
      await watching;
    },
  };
}
