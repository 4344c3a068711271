import { EventEmitter, once } from "node:events";
import type { RunEvent } from "@/lib/contracts/events";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { onEventsAnnounced } from "./announce";
import { type Log, logIdOf } from "./append";
import { lastSeq, PAGE_EVENTS, readEventsAfter } from "./read";
import { throughOutage } from "./through-outage";

/** What a lost wake-up costs. */
const POLL_MS = 2000;

/** Follows the end of one log for all of a process's watchers, and keeps the latest page for them. */
export class Feed {
  private head = 0;
  private recent: RunEvent[] = [];
  private woken = false;
  private readonly signals = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();
  private readonly log: Log;

  constructor(log: Log) {
    this.log = log;
    void this.follow();
  }

  /** Waits until there are events after the number `after`, and returns the next of them. Rejects on an abort. */
  async next(after: number, signal: AbortSignal): Promise<RunEvent[]> {
    while (this.head <= after) await once(this.signals, "advanced", { signal });
    // By number and not by count, since an old log has had events removed.
    const next = this.recent.findLastIndex(({ seq }) => seq === after + 1);
    if (next >= 0) return this.recent.slice(next);
    return throughOutage(signal, () => readEventsAfter(this.log, after));
  }

  close(): void {
    this.closing.abort();
  }

  private async follow(): Promise<void> {
    const { orgId } = this.log;
    const logId = logIdOf(this.log);
    const { signal } = this.closing;
    const wakeUp = () => {
      this.woken = true;
      this.signals.emit("woken");
    };
    const stopListening = onEventsAnnounced(logId, wakeUp);
    const poll = setInterval(wakeUp, POLL_MS);

    try {
      this.advance(await throughOutage(signal, () => inOrganisation(orgId, (tx) => lastSeq(tx, logId))), []);
      while (!signal.aborted) {
        if (!this.woken) await once(this.signals, "woken", { signal });
        this.woken = false;
        const events = await throughOutage(signal, () => readEventsAfter(this.log, this.head));
        if (events.length === PAGE_EVENTS) this.woken = true;
        this.advance(events.at(-1)?.seq ?? this.head, events);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      clearInterval(poll);
      stopListening();
    }
  }

  private advance(head: number, events: RunEvent[]): void {
    this.head = head;
    this.recent = [...this.recent, ...events].slice(-PAGE_EVENTS);
    this.signals.emit("advanced");
  }
}
