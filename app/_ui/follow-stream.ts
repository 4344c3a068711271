import type { RunEvent } from "@/lib/contracts/events";

/** The server sends a heartbeat every 15 s, so this is two missed in a row. */
export const SILENCE_LIMIT_MS = 35_000;
const FIRST_RETRY_MS = 500;
export const LONGEST_RETRY_MS = 5_000;

interface Follower {
  after: number;
  open: (after: number) => EventSource;
  onEvent: (event: RunEvent) => void;
  onConnection: (connected: boolean) => void;
}

/**
 * Delivers each event after `after` once and in order, until the returned function is called. It reconnects by itself,
 * because a browser gives up for good on a 502 and never notices a connection that has only gone silent.
 */
export function followStream({ after, open, onEvent, onConnection }: Follower): () => void {
  let last = after;
  let failures = 0;
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout>;

  function connect(): void {
    source = open(last);
    source.addEventListener("open", () => {
      failures = 0;
      onConnection(true);
      expectSignOfLife();
    });
    source.addEventListener("heartbeat", expectSignOfLife);
    source.addEventListener("message", receive);
    source.addEventListener("error", reconnect);
    expectSignOfLife();
  }

  function receive(message: MessageEvent<string>): void {
    expectSignOfLife();
    const event = JSON.parse(message.data) as RunEvent;
    if (event.seq <= last) return;
    last = event.seq;
    onEvent(event);
  }

  function expectSignOfLife(): void {
    clearTimeout(timer);
    timer = setTimeout(reconnect, SILENCE_LIMIT_MS);
  }

  function reconnect(): void {
    disconnect();
    onConnection(false);
    timer = setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
  }

  function disconnect(): void {
    clearTimeout(timer);
    source.close();
  }

  connect();
  return disconnect;
}
