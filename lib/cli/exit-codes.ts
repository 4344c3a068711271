import type { RunStatus } from "@/lib/contracts/words";

/** Scripts rely on these, and docs/cli.md lists them. */
export const EXIT = {
  ok: 0,
  error: 1,
  usage: 2,
  unverified: 3,
  cancelled: 4,
  waiting: 5,
  unfinished: 6,
  interrupted: 130,
  brokenPipe: 141,
} as const;

const OF_STATUS: Record<RunStatus, number> = {
  verified: EXIT.ok,
  unverified: EXIT.unverified,
  cancelled: EXIT.cancelled,
  waiting: EXIT.waiting,
  running: EXIT.unfinished,
  paused: EXIT.unfinished,
};

/** A status that only a newer server knows must not pass for success. */
export function exitCodeOf(status: RunStatus): number {
  return OF_STATUS[status] ?? EXIT.error;
}
