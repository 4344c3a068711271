import type { RunEvent } from "@/lib/contracts/events";
import { appendEvents, readEventsBefore, type RunLog } from "@/lib/engine/events";
import { inOrganisation } from "@/lib/platform/database/transactions";

export const upTo = (count: number, first = 1) => Array.from({ length: count }, (_, index) => first + index);

export const notices = (count: number) => upTo(count).map((number) => ({ type: "notice", text: `Notice ${number}` }));

/** Commits the events and wakes nobody. */
export function append(log: RunLog, events): Promise<void> {
  return inOrganisation(log.orgId, (tx) => appendEvents(tx, log, events));
}

export function storedEvents({ orgId, runId }: RunLog): Promise<RunEvent[]> {
  return inOrganisation(orgId, (tx) => readEventsBefore(tx, runId, { limit: 100_000 }));
}
