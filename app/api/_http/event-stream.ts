import type { RunEvent } from "@/lib/contracts/events";
import type { Watch } from "@/lib/operations/watch-log";
import { keepChecking, type Watcher } from "./keep-checking";
import { endOnShutdown } from "./shutdown";

export const HEARTBEAT_MS = 15_000;

/** Next holds the headers back until the first chunk. */
const GREETING = ": connected\n\n";
/** A browser hides comments from the page, and drops an event that has no data. */
const HEARTBEAT = "event: heartbeat\ndata: {}\n\n";

const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  // Without `no-transform` Next compresses, and so holds events back. The next line says the same to nginx.
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
  // A connection that is kept alive after its stream has ended would delay a shutdown.
  connection: "close",
};

/** The next page is read only when the client has taken the last, so a slow client costs one page of memory. */
export function eventStream(request: Request, watch: Watch, watcher: Watcher): Response {
  const ending = new AbortController();
  const pages = watch(ending.signal);
  let cancelled = false;

  // Next answers HEAD with this handler too, and never reads or cancels the body.
  if (request.method === "HEAD") {
    ending.abort();
    return new Response(null, { headers: HEADERS });
  }

  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      stream.enqueue(Buffer.from(GREETING));
      const heartbeat = setInterval(() => {
        if (stream.desiredSize === 1) stream.enqueue(Buffer.from(HEARTBEAT));
      }, HEARTBEAT_MS);

      ending.signal.addEventListener("abort", () => {
        clearInterval(heartbeat);
        if (!cancelled) stream.close();
      });
      request.signal.addEventListener("abort", () => ending.abort());
      keepChecking(watcher, HEARTBEAT_MS, ending);
      endOnShutdown(ending);
      if (request.signal.aborted) ending.abort();
    },
    async pull(stream) {
      const page = await pages.next();
      if (page.done) ending.abort();
      else if (!ending.signal.aborted) stream.enqueue(chunkOf(page.value));
    },
    cancel() {
      cancelled = true;
      ending.abort();
    },
  });
  return new Response(body, { headers: HEADERS });
}

/** The watchers of a log are handed the same objects, so each is encoded once. */
const frames = new WeakMap<RunEvent, Buffer>();

function frameOf(event: RunEvent): Buffer {
  let frame = frames.get(event);
  if (!frame) frames.set(event, (frame = Buffer.from(`id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`)));
  return frame;
}

/** A watcher who keeps up gets one event at a time, which needs no copy. */
function chunkOf(events: RunEvent[]): Buffer {
  const [first] = events;
  return first && events.length === 1 ? frameOf(first) : Buffer.concat(events.map(frameOf));
}
