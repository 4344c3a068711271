import type { RunEvent } from "@/lib/contracts/events";
import { singleton } from "@/lib/platform/singleton";
import { type Log, logIdOf } from "./append";
import { Feed } from "./feed";

const watched = singleton("watched-runs", () => new Map<string, { feed: Feed; watchers: number }>());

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
  const { feed, leave } = join(log);
  // A generator that nobody asks again never reaches its `finally`.
  signal.addEventListener("abort", leave);
  try {
    for (let position = after; !signal.aborted && position < until;) {
      const events = await feed.next(position, signal);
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
  return [...watched().values()].reduce((sum, { watchers }) => sum + watchers, 0);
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
