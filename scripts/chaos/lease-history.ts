import { LEASE_SECONDS } from "@/lib/engine/leases";

/** The product keeps only the present lease. This watches from outside, and knows a worker by its connection's name. */
export const RECORD_LEASES = `
  CREATE SCHEMA chaos;
  CREATE TABLE chaos.lease (
    token text PRIMARY KEY, "runId" text, "phaseId" text, kind text, worker text,
    "claimedAt" timestamptz, "expiresAt" timestamptz, "releasedAt" timestamptz
  );
  CREATE FUNCTION chaos.record_lease() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
  BEGIN
    UPDATE chaos.lease SET "releasedAt" = clock_timestamp(), "expiresAt" = OLD."leaseExpiresAt"
    WHERE token = OLD."leaseToken";
    INSERT INTO chaos.lease
    SELECT NEW."leaseToken", NEW."runId", NEW.id, NEW.kind, current_setting('application_name'), clock_timestamp()
    WHERE NEW."leaseToken" IS NOT NULL;
    RETURN NULL;
  END $$;
  CREATE TRIGGER record_lease AFTER UPDATE ON "Phase" FOR EACH ROW
  WHEN (OLD."leaseToken" IS DISTINCT FROM NEW."leaseToken") EXECUTE FUNCTION chaos.record_lease()`;

export const READ_LEASES = `SELECT * FROM chaos.lease ORDER BY "claimedAt"`;

export interface PastLease {
  runId: string;
  phaseId: string;
  kind: string;
  worker: string;
  claimedAt: Date;
  /** Both null while it is held. */
  expiresAt: Date | null;
  releasedAt: Date | null;
}

/** A worker was killed or frozen. */
export interface Death {
  worker: string;
  at: Date;
}

/**
 * For each lease that ran out, the seconds from its worker's death until a worker next took a phase of that run. One
 * that ran out with no death counts from its last renewal. `leases` are oldest first.
 */
export function recoveries(leases: PastLease[], deaths: Death[]): number[] {
  return leases.flatMap(({ runId, worker, expiresAt, releasedAt }) => {
    if (!expiresAt || !releasedAt || releasedAt < expiresAt) return [];
    const renewedAt = new Date(expiresAt.getTime() - LEASE_SECONDS * 1000);
    const death = deaths.find(({ worker: dead, at }) => dead === worker && at >= renewedAt && at <= releasedAt);
    const next = leases.find((lease) => lease.runId === runId && lease.claimedAt >= releasedAt);
    return next ? [(next.claimedAt.getTime() - (death?.at ?? renewedAt).getTime()) / 1000] : [];
  });
}
