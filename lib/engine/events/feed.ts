import { EventEmitter, once } from "node:events";
import type { RunEvent } from "@/lib/contracts/events";
import { onEventsAnnounced } from "./announce";
import { type Log, logIdOf } from "./append";
import { PAGE_EVENTS, readEventsAfter, readLastSeq } from "./read";
import { throughOutage } from "./through-outage";

/** What a lost wake-up costs. */
const POLL_MS = 2000;

/** Follows the end of one log for all of a process's watchers, and keeps the latest page for them. */
export class Feed {
  /** Each is called whenever the log has grown. */
  readonly watchers = new Set<() => void>();
  private head = 0;
  private recent: RunEvent[] = [];
  private woken = false;
  private readonly signals = new EventEmitter();
  private readonly closing = new AbortController();
  private readonly log: Log;

  constructor(log: Log) {
    this.log = log;
    void this.follow();
  }

  hasAfter(after: number): boolean {
    return this.head > after;
  }

  /** The events that follow the number `after`, unless they are too old to be kept. */
  keptAfter(after: number): RunEvent[] | undefined {
    // By number and not by count, since an old log has had events removed.
    const next = this.recent.findLastIndex(({ seq }) => seq === after + 1);
    return next >= 0 ? this.recent.slice(next) : undefined;
  }

  close(): void {
    this.closing.abort();
  }

  private async follow(): Promise<void> {
    const { signal } = this.closing;
    const wakeUp = () => {
      this.woken = true;
      this.signals.emit("woken");
    };
    const stopListening = onEventsAnnounced(logIdOf(this.log), wakeUp);
    const poll = setInterval(wakeUp, POLL_MS);

    try {
      this.advance(await throughOutage(signal, () => readLastSeq(this.log)), []);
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
    if (head === this.head) return;
    this.head = head;
    this.recent = [...this.recent, ...events].slice(-PAGE_EVENTS);
    for (const onGrowth of this.watchers) onGrowth();
  }
}
