import type { RunEvent } from "@/lib/contracts/events";

/** Pages and the live stream overlap and arrive in any order. The result has each event once, oldest first. */
export function mergeEvents(known: RunEvent[], arrived: RunEvent[]): RunEvent[] {
  const bySeq = new Map([...known, ...arrived].map((event) => [event.seq, event]));
  return [...bySeq.values()].sort((one, other) => one.seq - other.seq);
}
