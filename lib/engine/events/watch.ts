import type { RunEvent } from "@/lib/contracts/events";
import { singleton } from "@/lib/platform/singleton";
import { type Log, logIdOf } from "./append";
import { Feed } from "./feed";

const watched = singleton("watched-runs", () => new Map<string, { feed: Feed; watchers: number }>());

/**
 * Every event after the number `after`, once and in order, in pages, until `signal` aborts. A watcher is only a
 * position in the log: nothing is kept for one that is slow, and it catches up from Postgres when it asks again.
 */
export async function* watchEvents(log: Log, after: number, signal: AbortSignal): AsyncGenerator<RunEvent[], void> {
  if (signal.aborted) return;
  const { feed, leave } = join(log);
  // A generator that nobody asks again never reaches its `finally`.
  signal.addEventListener("abort", leave);
  try {
    for (let position = after; !signal.aborted;) {
      const events = await feed.next(position, signal);
      // Only a log that was deleted has nothing at a number that it once reached.
      if (events.length === 0) return;
      position += events.length;
      yield events;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", leave);
    if (!signal.aborted) leave();
  }
}

function join(log: Log): { feed: Feed; leave: () => void } {
  const key = `${log.orgId}/${logIdOf(log)}`;
  const entry = watched().get(key) ?? { feed: new Feed(log), watchers: 0 };
  watched().set(key, entry);
  entry.watchers += 1;

  const leave = () => {
    entry.watchers -= 1;
    if (entry.watchers > 0) return;
    watched().delete(key);
    entry.feed.close();
  };
  return { feed: entry.feed, leave };
}
