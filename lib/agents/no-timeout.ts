/** A CLI's own timers run on while it is frozen, so they are put out of reach, and the worker keeps the time instead. */
export const NO_TIMEOUT_MS = 24 * 60 * 60_000;
