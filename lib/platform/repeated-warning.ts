import { log } from "./log";
import { singleton } from "./singleton";

const QUIET_MS = 30_000;

/** Logs the first error at once, then at most one line in thirty seconds, with the number of errors that it stands for. */
export function repeatedWarning(message: string): (error: unknown, about?: object) => void {
  const tally = singleton(`warning: ${message}`, () => ({ count: 0, loggedAt: -Infinity }));
  return (error, about) => {
    const seen = tally();
    seen.count += 1;
    if (Date.now() - seen.loggedAt < QUIET_MS) return;
    log.warn({ ...about, err: error, count: seen.count }, message);
    Object.assign(seen, { count: 0, loggedAt: Date.now() });
  };
}
