const HIDDEN = "[redacted]";

/** Hiding every "a" or "test" would ruin the text, and so short a value is no secret. */
const SHORTEST_SECRET = 6;

const SHORTEST_REAL_KEY = 20;

interface Redactor {
  /** The text that is now safe to show. An end that could be the start of a secret is held back. */
  push(chunk: string): string;
  /** What was held back, once the stream has ended. */
  flush(): string;
}

export function redact(text: string, secrets: readonly string[]): string {
  const redactor = createRedactor(secrets);
  return redactor.push(text) + redactor.flush();
}

/** For what a model writes. A local model server's key may be a plain word, and hiding that would corrupt code. */
export function keyAsSecrets(apiKey: string): string[] {
  return apiKey.length >= SHORTEST_REAL_KEY ? [apiKey] : [];
}

/** Redacts a stream as if it were one text, wherever its chunks are cut. */
export function createRedactor(secrets: readonly string[]): Redactor {
  const sought = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
  let held = "";

  function release(safeUpTo: number): string {
    let shown = "";
    let position = 0;
    let cut = safeUpTo;
    for (const { start, end } of occurrences(held, sought)) {
      // A secret that reaches into the held part may yet turn out to overlap another.
      if (end > cut) {
        cut = Math.min(cut, start);
        break;
      }
      shown += held.slice(position, start) + HIDDEN;
      position = end;
    }
    shown += held.slice(position, cut);
    held = held.slice(cut);
    return shown;
  }

  return {
    push(chunk) {
      held += chunk;
      return release(Math.min(held.length, ...sought.map((secret) => unfinishedStart(held, secret))));
    },
    flush: () => release(held.length),
  };
}

interface Span {
  start: number;
  end: number;
}

/** In order, with overlapping ones joined so that no part of either shows. */
function occurrences(text: string, secrets: readonly string[]): Span[] {
  const found: Span[] = [];
  for (const secret of secrets) {
    for (let start = text.indexOf(secret); start !== -1; start = text.indexOf(secret, start + 1)) {
      found.push({ start, end: start + secret.length });
    }
  }

  const joined: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}

/** Where the text ends on a beginning of `secret`; its length if it does not. */
function unfinishedStart(text: string, secret: string): number {
  for (let start = Math.max(0, text.length - secret.length + 1); start < text.length; start++) {
    if (secret.startsWith(text.slice(start))) return start;
  }
  return text.length;
}
