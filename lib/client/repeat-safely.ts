import { isAppError } from "@/lib/contracts/errors";

const PAUSES_MS = [250, 1000, 3000];

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** After a lost connection or a server's error, nobody knows whether the request took effect. */
function leavesDoubt(error: unknown): boolean {
  return isAppError(error) && error.code === "internal";
}

/**
 * Gives a function that sends a request under one idempotency key until the outcome is known, or it has tried four
 * times. A request that stays in doubt keeps its key, so that a person who presses the button again repeats it too.
 */
export function repeatSafely() {
  const keysInDoubt = new Map<string, string>();

  return async <Answer>(request: string, given: string | undefined, send: (key: string) => Promise<Answer>) => {
    const key = given ?? keysInDoubt.get(request) ?? newKey();
    for (let tries = 0; ; tries += 1) {
      try {
        const answer = await send(key);
        keysInDoubt.delete(request);
        return answer;
      } catch (error) {
        if (!leavesDoubt(error)) throw error;
        keysInDoubt.set(request, key);
        const pause = PAUSES_MS[tries];
        if (pause === undefined) throw error;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  };
}
