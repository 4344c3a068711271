import type { RunEvent } from "@/lib/contracts/events";
import { singleton } from "@/lib/platform/singleton";
import { type Log, logIdOf } from "./append";
import { Feed } from "./feed";
import { readEventsAfter } from "./read";
import { throughOutage } from "./through-outage";

const watched = singleton("watched-runs", () => new Map<string, Feed>());

/**
 * Every event after the number `after`, once and in order, in pages, until `signal` aborts or the number `until` is
 * reached. A watcher is only a position in the log: nothing is kept for one that is slow, and it catches up from
 * Postgres when it asks again.
 */
export async function* watchEvents(
  log: Log,
  after: number,
  signal: AbortSignal,
  until = Infinity,
): AsyncGenerator<RunEvent[], void> {
  if (signal.aborted || after >= until) return;
  // What a watcher holds while it waits outlives the young heap, so it is one promise, and no listener of its own.
  let resume: (() => void) | undefined;
  const { feed, leave } = join(log, () => resume?.());
  // A generator that nobody asks again never reaches its `finally`.
  signal.addEventListener("abort", leave);
  try {
    for (let position = after; !signal.aborted && position < until;) {
      if (!feed.hasAfter(position)) {
        await new Promise<void>((resolve) => (resume = resolve));
        continue;
      }
      const events = feed.keptAfter(position) ?? (await throughOutage(signal, () => readEventsAfter(log, position)));
      const last = events.at(-1);
      // Only a log that was deleted has nothing at a number that it once reached.
      if (!last) return;
      position = last.seq;
      yield events;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", leave);
    if (!signal.aborted) leave();
  }
}

/** How many streams this process is serving. */
export function watcherCount(): number {
  return [...watched().values()].reduce((sum, { watchers }) => sum + watchers.size, 0);
}

/** `wake` is called whenever the log has grown, and on leaving. */
function join(log: Log, wake: () => void): { feed: Feed; leave: () => void } {
  const key = `${log.orgId}/${logIdOf(log)}`;
  const feed = watched().get(key) ?? new Feed(log);
  watched().set(key, feed);
  feed.watchers.add(wake);

  const leave = () => {
    feed.watchers.delete(wake);
    wake();
    if (feed.watchers.size > 0) return;
    watched().delete(key);
    feed.close();
  };
  return { feed, leave };
}
