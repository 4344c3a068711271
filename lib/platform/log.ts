import { AsyncLocalStorage } from "node:async_hooks";
import { pino } from "pino";
import { singleton } from "./singleton";

type Context = Record<string, string | undefined>;

const context = singleton("log-context", () => new AsyncLocalStorage<Context>());

export const log = pino({
  level: process.env.PROOFLINE_LOG_LEVEL ?? "info",
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
  // A copy, because pino merges each line's own fields into it.
  mixin: () => ({ ...context().getStore() }),
});

/** Every line that `work` logs carries these fields, however deep or late. */
export function withLogContext<Result>(fields: Context, work: () => Result): Result {
  return context().run({ ...context().getStore(), ...fields }, work);
}
