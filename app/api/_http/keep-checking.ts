import { isAppError } from "@/lib/contracts/errors";
import { onAccessChange } from "@/lib/operations/access-changes";
import { singleton } from "@/lib/platform/singleton";

export interface Watcher {
  userId: string;
  /** The same for streams that read one log with the same credentials, since one check answers for them all. */
  key: string;
  /** When the token that opened it runs out. */
  expiresAt?: Date | null;
  /** Rejects with an `AppError` if the same request would now be refused. */
  check: () => Promise<unknown>;
}

const checked = singleton("checked-streams", () => new Map<string, { streams: Set<AbortController>; stop(): void }>());

/** Ends the stream once its watcher may no longer read it. */
export function keepChecking(watcher: Watcher, everyMs: number, ending: AbortController): void {
  const streams = checked().get(watcher.key)?.streams ?? new Set();
  const endAll = () => streams.forEach((stream) => stream.abort());
  const group = checked().get(watcher.key) ?? { streams, stop: startChecking(watcher, everyMs, endAll) };
  checked().set(watcher.key, group);

  streams.add(ending);
  ending.signal.addEventListener("abort", () => {
    streams.delete(ending);
    if (streams.size > 0) return;
    checked().delete(watcher.key);
    group.stop();
  });
}

/** The interval makes up for a lost wake-up. Returns the function that stops it. */
function startChecking({ userId, expiresAt, check }: Watcher, everyMs: number, onRefused: () => void): () => void {
  let expiry: NodeJS.Timeout | undefined;

  function checkNow(): void {
    // Any other error is an outage of the database, during which there is nothing new to read either.
    check().catch((error: unknown) => isAppError(error) && onRefused());
  }

  /** Not from the start, since a timer cannot wait for months. */
  function prepareForExpiry(): void {
    const left = (expiresAt?.getTime() ?? Infinity) - Date.now();
    if (left <= everyMs) expiry ??= setTimeout(onRefused, left);
  }

  prepareForExpiry();
  const interval = setInterval(() => {
    checkNow();
    prepareForExpiry();
  }, everyMs);
  const stopListening = onAccessChange(userId, checkNow);

  return () => {
    clearInterval(interval);
    clearTimeout(expiry);
    stopListening();
  };
}
