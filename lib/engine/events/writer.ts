import type { SessionEvent } from "@/lib/contracts/events";
import { Prisma } from "@/lib/platform/database/generated/client";
import { inOneTrip } from "@/lib/platform/database/one-trip";
import { newId } from "@/lib/platform/ids";
import { announceEvents } from "./announce";
import { appending, type Log, logIdOf } from "./append";
import { Backlog } from "./backlog";
import { throughOutage } from "./through-outage";

/** By then the lease is long gone, and a phase must not wait for ever on a batch that cannot be stored. */
const GIVE_UP_MS = 5 * 60_000;

type Lease = Log & { phaseId: string; token: string };

interface EventWriter {
  /** Never throws or rejects. It returns a promise only when the log is behind: await it before writing more. */
  write(event: SessionEvent): void | Promise<void>;
  /** Resolves once everything written so far is stored, or dropped because the lease is stale. Never rejects. */
  flush(): Promise<void>;
}

/**
 * Writes a running phase's events: at once when idle, and gathered while a write is in flight. When the lease is no
 * longer the phase's, it calls `onStale` once, which must not throw, and drops everything from then on.
 */
export function createEventWriter(lease: Lease, onStale: () => void): EventWriter {
  const backlog = new Backlog();
  let inFlight: Promise<void> | null = null;
  let stale = false;

  function writeNextBatch(): void {
    if (inFlight || backlog.isEmpty) return;
    inFlight = storeBatch(lease, backlog.takeBatch()).then((stored) => {
      inFlight = null;
      if (stored) return writeNextBatch();
      stale = true;
      backlog.clear();
      onStale();
    });
  }

  async function room(): Promise<void> {
    while (backlog.isFull) await inFlight;
  }

  return {
    write(event) {
      if (stale) return;
      backlog.add(event);
      writeNextBatch();
      if (backlog.isFull) return room();
    },
    async flush() {
      while (inFlight) await inFlight;
    },
  };
}

/** False if the lease is stale. A batch that is sent again, because its commit went unanswered, is stored once. */
async function storeBatch(lease: Lease, batch: SessionEvent[]): Promise<boolean> {
  const batchId = newId("batch");
  const events = batch.map((event) => ({ ...event, phaseId: lease.phaseId }));
  const leased = Prisma.sql`SELECT FROM "Phase" WHERE id = ${lease.phaseId} AND "leaseToken" = ${lease.token}`;
  const onlyIf = Prisma.sql`EXISTS (${leased}) AND NOT EXISTS (SELECT FROM "Event" WHERE "batchId" = ${batchId})`;
  // Lock first, and read in a statement of its own. A decision that ends the phase appends too, so either it has
  // committed and the token is seen to be gone, or its events come after this batch.
  const lock = Prisma.sql`SELECT FROM "EventLog" WHERE id = ${logIdOf(lease)} FOR NO KEY UPDATE`;

  const store = () => inOneTrip(lease.orgId, lock, appending(lease, events, { batchId, onlyIf }), leased);
  // Only a batch that has failed gets a timer, which would otherwise outlive each of thousands by minutes.
  const leases = await store()
    .catch(() => throughOutage(AbortSignal.timeout(GIVE_UP_MS), store))
    .catch(() => []);
  announceEvents(logIdOf(lease));
  return leases.length > 0;
}
