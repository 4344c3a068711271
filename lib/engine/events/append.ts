import type { NewEvent } from "@/lib/contracts/events";
import { storable } from "@/lib/core/text";
import { Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";

export interface RunLog {
  orgId: string;
  runId: string;
}

/** A phase that belongs to no run has a log of its own. */
export type Log = RunLog | { orgId: string; phaseId: string };

export function logIdOf(log: Log): string {
  return "runId" in log ? log.runId : log.phaseId;
}

export async function appendEvents(tx: Transaction, log: Log, events: NewEvent[]): Promise<void> {
  if (events.length === 0) return;
  const stored = await tx.$executeRaw(appending(log, events));
  if (stored === 0) throw new Error(`There is no event log ${logIdOf(log)}.`);
}

/**
 * The counter's row stays locked until the transaction ends. So numbers become visible in order, and a rollback gives
 * them back. `batchId` is kept with the first event.
 */
export function appending(
  log: Log,
  events: NewEvent[],
  { batchId, onlyIf = Prisma.sql`true` }: { batchId?: string; onlyIf?: Prisma.Sql } = {},
): Prisma.Sql {
  const logId = logIdOf(log);
  return Prisma.sql`
    WITH counter AS (
      UPDATE "EventLog" SET "lastSeq" = "lastSeq" + ${events.length}::int
      WHERE id = ${logId} AND ${onlyIf}
      RETURNING "lastSeq" - ${events.length}::int AS previous
    )
    INSERT INTO "Event" ("orgId", "logId", seq, "batchId", "phaseId", body, at)
    SELECT ${log.orgId}, ${logId}, previous + place, CASE WHEN place = 1 THEN ${batchId ?? null}::text END,
           body ->> 'phaseId', body, clock_timestamp()
    FROM counter, jsonb_array_elements(${JSON.stringify(storable(events))}::jsonb) WITH ORDINALITY AS batch (body, place)`;
}
