import { isAppError } from "@/lib/contracts/errors";
import { onAccessChange } from "@/lib/operations/access-changes";

export interface Watcher {
  userId: string;
  /** When the token that opened it runs out. */
  expiresAt?: Date | null;
  /** Rejects with an `AppError` if the same request would now be refused. */
  check: () => Promise<unknown>;
}

/** Ends the stream once its watcher may no longer read it. The interval makes up for a lost wake-up. */
export function keepChecking({ userId, expiresAt, check }: Watcher, everyMs: number, ending: AbortController): void {
  function checkNow(): void {
    // Any other error is an outage of the database, during which there is nothing new to read either.
    check().catch((error: unknown) => isAppError(error) && ending.abort());
  }

  let expiry: NodeJS.Timeout | undefined;
  /** Not from the start, since a timer cannot wait for months. */
  function prepareForExpiry(): void {
    const left = (expiresAt?.getTime() ?? Infinity) - Date.now();
    if (left <= everyMs) expiry ??= setTimeout(() => ending.abort(), left);
  }

  prepareForExpiry();
  const interval = setInterval(() => {
    checkNow();
    prepareForExpiry();
  }, everyMs);
  const stopListening = onAccessChange(userId, checkNow);
  ending.signal.addEventListener("abort", () => {
    clearInterval(interval);
    clearTimeout(expiry);
    stopListening();
  });
}
