import { createParser } from "eventsource-parser";
import { AppError, type ErrorCode, isAppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";

/** The server sends a heartbeat every 15 s, so this is two missed in a row. */
export const SILENCE_LIMIT_MS = 35_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5_000;

/** Asking again would get the same answer. */
const REFUSALS = [400, 401, 403, 404];

interface Following {
  /** The address of the stream that begins after this number. */
  url: (after: number) => string;
  /** Not needed in the browser, which has its cookie. */
  token?: string;
  after: number;
  signal: AbortSignal;
  /** Called at every try: with null if it connected, and with a sentence if it failed or broke. */
  onTrouble?: (trouble: string | null) => void;
  /** For a stream that ends whenever it has caught up: how long to wait before asking again. */
  restMs?: number;
}

/**
 * Each event after `after`, once and in order, until `signal` aborts or the caller stops reading. It reconnects after
 * an outage, however long, and throws an `AppError` only when the server refuses. An `EventSource` would not do: it
 * gives up for good on a 502, and never notices a connection that has only gone silent.
 */
export async function* followEvents(following: Following): AsyncGenerator<RunEvent, void> {
  const { signal, onTrouble, restMs } = following;
  let { after } = following;
  let failures = 0;

  function onOpen(): void {
    failures = 0;
    onTrouble?.(null);
  }

  while (!signal.aborted) {
    let trouble = restMs === undefined ? "The server ended the stream." : null;
    try {
      for await (const event of readOnce({ ...following, after }, onOpen)) {
        if (signal.aborted) return;
        after = event.seq;
        yield event;
      }
    } catch (error) {
      if (isAppError(error)) throw error;
      trouble = error instanceof Declined ? error.message : "Proofline cannot be reached.";
    }
    if (signal.aborted) return;
    if (trouble) onTrouble?.(trouble);
    await rest(trouble ? Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS) : restMs, signal);
  }
}

/** The server or a proxy has answered that it cannot serve the stream now. */
class Declined extends Error {}

async function* readOnce({ url, token, after, signal }: Following, onOpen: () => void): AsyncGenerator<RunEvent> {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp);

  /** Only waiting for the server counts as silence, however long the caller takes over an event. */
  function unlessSilent<Answer>(waiting: Promise<Answer>): Promise<Answer> {
    const timer = setTimeout(hangUp, SILENCE_LIMIT_MS);
    return waiting.finally(() => clearTimeout(timer));
  }

  try {
    const headers = { accept: "text/event-stream", ...(token && { authorization: `Bearer ${token}` }) };
    // Through its cache, a browser would make a second tab wait for the first one's answer to end.
    const response = await unlessSilent(fetch(url(after), { headers, cache: "no-store", signal: connection.signal }));
    const isStream = response.ok && response.headers.get("content-type")?.startsWith("text/event-stream");
    if (!isStream || !response.body) throw await unlessSilent(failureOf(response));
    onOpen();

    const arrived: RunEvent[] = [];
    const parser = createParser({ onEvent: ({ event, data }) => event ?? arrived.push(JSON.parse(data) as RunEvent) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk; !(chunk = await unlessSilent(reader.read())).done;) {
      parser.feed(chunk.value);
      yield* arrived.splice(0);
    }
  } finally {
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}

async function failureOf(response: Response): Promise<Error> {
  const body = (await response.json().catch(() => null)) as { error?: { code: ErrorCode; message: string } } | null;
  const { code = "internal", message = `The server answered ${response.status}.` } = body?.error ?? {};
  // A proxy's own 404, while the server behind it restarts, has no such body.
  return body?.error && REFUSALS.includes(response.status) ? new AppError(code, message) : new Declined(message);
}

function rest(ms: number | undefined, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    }
  });
}
