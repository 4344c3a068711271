import type { AgentAdapter } from "@/lib/agents/adapter";
import { recordIn } from "@/lib/agents/stream/read-events";
import { isObject, type JsonObject, textAt } from "@/lib/core/models/wire-json";
import { log } from "@/lib/platform/log";
import { createRedactor, redact } from "@/lib/platform/redact";

export const MAX_STREAM_MEGABYTES = 8;
const STORE_EVERY_MS = 1000;
const MAX_DEPTH = 100;

export interface StreamChunk {
  position: number;
  lines: string;
}

export interface RawStream {
  write(line: string): void;
  /** Stores the rest. Never rejects: a stream that is lost does not fail the work. */
  close(): Promise<void>;
}

/** Keeps what one launch prints, as one JSON object a line. `store` may be given the same chunk twice. */
export function openRawStream(
  adapter: Pick<AgentAdapter, "deltaField">,
  secrets: readonly string[],
  store: (chunks: StreamChunk[]) => Promise<void>,
): RawStream {
  let room = MAX_STREAM_MEGABYTES * 1024 * 1024;
  let lines = "";
  let position = 0;
  const unstored: StreamChunk[] = [];
  let storing = Promise.resolve();

  const redactor = recordRedactor(adapter, secrets, (record) => {
    if (room < 0) return;
    const line = `${JSON.stringify(record)}\n`;
    room -= Buffer.byteLength(line);
    lines += room < 0 ? `${JSON.stringify({ type: "proofline.truncated", megabytes: MAX_STREAM_MEGABYTES })}\n` : line;
  });

  async function storeSoFar(): Promise<void> {
    if (lines !== "") unstored.push({ position: position++, lines });
    lines = "";
    if (unstored.length === 0) return;
    try {
      await store([...unstored]);
      unstored.length = 0;
    } catch (error) {
      log.warn({ err: error }, "A session's raw stream could not be stored");
    }
  }
  const flush = (): Promise<void> => (storing = storing.then(storeSoFar));
  const timer = setInterval(() => void flush(), STORE_EVERY_MS);

  return {
    write: (line) => void (room >= 0 && redactor.push(line)),
    close() {
      clearInterval(timer);
      redactor.flush();
      return flush();
    },
  };
}

/** Works on the decoded text, and joins text that comes in pieces, since neither escaping nor a cut may hide a secret. */
function recordRedactor(
  adapter: Pick<AgentAdapter, "deltaField">,
  secrets: readonly string[],
  keep: (record: unknown) => void,
): { push(line: string): void; flush(): void } {
  // An answer is JSON inside a string, where a secret stands escaped.
  const sought = [...new Set(secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]))];
  const joined = createRedactor(sought);
  let lastPiece: { record: JsonObject; field: string } | null = null;

  function keepPiece(record: JsonObject, field: string): void {
    if (lastPiece && lastPiece.record.type !== record.type) flush();
    lastPiece = { record, field };
    keep(hideIn({ ...record, [field]: joined.push(textAt(record, field)) }, sought));
  }

  function flush(): void {
    const rest = joined.flush();
    if (lastPiece && rest !== "") keep(hideIn({ ...lastPiece.record, [lastPiece.field]: rest }, sought));
    lastPiece = null;
  }

  function push(line: string): void {
    const record = recordIn(line);
    if (!isObject(record)) return keepPiece({ type: "proofline.text", text: `${line}\n` }, "text");
    const field = adapter.deltaField?.(record);
    if (field) return keepPiece(record, field);
    flush();
    keep(hideIn(record, sought));
  }

  return { push, flush };
}

function hideIn(value: unknown, secrets: readonly string[], depth = 0): unknown {
  if (typeof value === "string") return redact(value, secrets);
  if (value === null || typeof value !== "object") return value;
  if (depth === MAX_DEPTH) return "[nested too deeply]";
  const hide = (item: unknown): unknown => hideIn(item, secrets, depth + 1);
  if (Array.isArray(value)) return value.map(hide);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [redact(key, secrets), hide(item)]));
}
