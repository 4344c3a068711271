import { isAppError } from "@/lib/contracts/errors";
import { onAccessChange } from "@/lib/operations/access-changes";

export interface Watcher {
  userId: string;
  /** Rejects with an `AppError` if the same request would now be refused. */
  check: () => Promise<unknown>;
}

/** Ends the stream once its watcher may no longer read it. The interval makes up for a lost wake-up. */
export function keepChecking({ userId, check }: Watcher, everyMs: number, ending: AbortController): void {
  function checkNow(): void {
    // Any other error is an outage of the database, during which there is nothing new to read either.
    check().catch((error: unknown) => isAppError(error) && ending.abort());
  }

  const interval = setInterval(checkNow, everyMs);
  const stopListening = onAccessChange(userId, checkNow);
  ending.signal.addEventListener("abort", () => {
    clearInterval(interval);
    stopListening();
  });
}
