import { followEvents } from "@/lib/client/follow-events";
import { isAppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";
import { claimSeat, type Seat } from "./stream-seats";

/** How far behind a page may be while other tabs have all the seats. */
const LOOK_AGAIN_MS = 1_000;

interface Follower {
  after: number;
  url: (after: number) => string;
  onEvent: (event: RunEvent) => void;
  /** A sentence when the connection fails, and null once it works. */
  onTrouble?: (trouble: string | null) => void;
}

/**
 * Delivers each event after `after` once and in order, until the returned function is called. Only a tab with a seat
 * keeps its connection. Any other that is visible catches up every second, and a hidden one when it is shown again.
 */
export function followStream({ after, url, onEvent, onTrouble }: Follower): () => void {
  const watching = new AbortController();
  let reading: AbortController | undefined;
  let seat: Seat | undefined;
  let last = after;

  async function read(seated: boolean): Promise<void> {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    const events = followEvents({
      after: last,
      signal,
      onTrouble,
      ...(seated ? { url } : { url: (from) => `${url(from)}&follow=false`, restMs: LOOK_AGAIN_MS }),
    });
    try {
      for await (const event of events) {
        last = event.seq;
        onEvent(event);
      }
    } catch (error) {
      if (!isAppError(error)) throw error;
      onTrouble?.(error.message);
    }
  }

  function letGo(): void {
    reading?.abort();
    seat?.leave();
    seat = undefined;
  }

  function followIfVisible(): void {
    letGo();
    if (document.hidden) return;
    seat = claimSeat((seated) => void read(seated));
    void read(true);
  }

  document.addEventListener("visibilitychange", followIfVisible, { signal: watching.signal });
  window.addEventListener("focus", () => seat?.prefer(), { signal: watching.signal });
  followIfVisible();

  return () => {
    watching.abort();
    letGo();
  };
}
