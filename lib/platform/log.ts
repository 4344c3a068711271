import { pino } from "pino";

export const log = pino({
  level: process.env.PROOFLINE_LOG_LEVEL ?? "info",
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
});
