import type { NewEvent, RunEvent } from "@/lib/contracts/events";
import { type Event, Prisma } from "@/lib/platform/database/generated/client";
import { inOneTrip } from "@/lib/platform/database/one-trip";
import type { Transaction } from "@/lib/platform/database/transactions";
import { type Log, logIdOf } from "./append";

export const PAGE_EVENTS = 200;

type EventRow = Pick<Event, "seq" | "at" | "body">;

export interface LogPage {
  before?: number;
  limit: number;
  /** Only this phase's events. */
  phase?: string;
}

export async function lastSeq(tx: Transaction, runId: string): Promise<number> {
  const counter = await tx.eventLog.findUnique({ where: { id: runId }, select: { lastSeq: true } });
  return counter?.lastSeq ?? 0;
}

/** Like `lastSeq`, outside any transaction. */
export async function readLastSeq(log: Log): Promise<number> {
  const counter = Prisma.sql`SELECT "lastSeq" FROM "EventLog" WHERE id = ${logIdOf(log)}`;
  return (await inOneTrip<{ lastSeq: number }>(log.orgId, counter))[0]?.lastSeq ?? 0;
}

/** The page that follows the number `after`. */
export async function readEventsAfter(log: Log, after: number): Promise<RunEvent[]> {
  const rows = await inOneTrip<EventRow>(
    log.orgId,
    Prisma.sql`SELECT seq, at, body FROM "Event" WHERE "logId" = ${logIdOf(log)} AND seq > ${after}
               ORDER BY seq LIMIT ${PAGE_EVENTS}`,
  );
  return rows.map(toRunEvent);
}

/** The last `limit` events numbered below `before`, oldest first. */
export async function readEventsBefore(
  tx: Transaction,
  runId: string,
  { before, limit, phase }: LogPage,
): Promise<RunEvent[]> {
  const rows = await tx.event.findMany({
    where: { logId: runId, phaseId: phase, seq: { lt: before } },
    orderBy: { seq: "desc" },
    take: limit,
  });
  return rows.reverse().map(toRunEvent);
}

function toRunEvent({ seq, at, body }: EventRow): RunEvent {
  return { seq, at: at.toISOString(), ...(body as NewEvent) };
}
