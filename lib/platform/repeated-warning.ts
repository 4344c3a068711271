import { log } from "./log";

const QUIET_MS = 30_000;

/** Logs the first error at once, then at most one line in thirty seconds, with the number of errors that it stands for. */
export function repeatedWarning(message: string): (error: unknown, about?: object) => void {
  let count = 0;
  let loggedAt = -Infinity;
  return (error, about) => {
    count += 1;
    if (Date.now() - loggedAt < QUIET_MS) return;
    log.warn({ ...about, err: error, count }, message);
    count = 0;
    loggedAt = Date.now();
  };
}
