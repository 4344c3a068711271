import { randomUUID } from "node:crypto";
import type { Outcome } from "@/lib/core/phase";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { applyOnce } from "./apply-input";
import { freeSlots, laneOf } from "./slots";

export const LEASE_SECONDS = 15;

/** A worker's right to a phase. Everything that it reports carries the token, and is refused once that is stale. */
export interface Lease {
  orgId: string;
  runId: string;
  phaseId: string;
  token: string;
}

/** Null if the phase is not queued (jobs can come twice), or if its organisation has no free slot. */
export async function claimPhase(phaseId: string): Promise<Lease | null> {
  const phase = await acrossOrganisations((tx) =>
    tx.phase.findFirst({
      where: { id: phaseId, state: { in: ["live", "stopping"] }, leaseToken: null },
      select: { orgId: true, runId: true, kind: true, state: true },
    }),
  );
  if (!phase) return null;
  const { orgId, runId } = phase;
  const token = randomUUID();

  return inOrganisation(orgId, async (tx) => {
    if (phase.state === "live" && laneOf(phase.kind) === "sessions") {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`slots:${orgId}`}, 0))`;
      if ((await freeSlots(tx, orgId)) === 0) return null;
    }
    const claimed = await tx.$executeRaw`
      UPDATE "Phase"
      SET "leaseToken" = ${token},
          "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS}),
          "startedAt" = coalesce("startedAt", clock_timestamp())
      WHERE id = ${phaseId} AND state = ${phase.state} AND "leaseToken" IS NULL`;
    return claimed > 0 ? { orgId, runId, phaseId, token } : null;
  });
}

/** Takes no lock on the run. Also reads the phase's order. */
export async function renewLease({ orgId, phaseId, token }: Lease): Promise<"go_on" | "stop" | "stale"> {
  const [phase] = await inOrganisation(
    orgId,
    (tx) => tx.$queryRaw<{ state: string }[]>`
      UPDATE "Phase" SET "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${phaseId} AND "leaseToken" = ${token}
      RETURNING state`,
  );
  if (!phase) return "stale";
  return phase.state === "stopping" ? "stop" : "go_on";
}

/** Uses up the lease, so an outcome counts once. With `expiredBy`, only if nobody has renewed it past that time. */
export async function recordOutcome(
  { orgId, runId, phaseId, token }: Lease,
  outcome: Outcome,
  expiredBy?: Date,
): Promise<"recorded" | "stale"> {
  const recorded = await applyOnce(orgId, runId, async (tx) => {
    const { count } = await tx.phase.updateMany({
      where: { id: phaseId, leaseToken: token, leaseExpiresAt: expiredBy && { lte: expiredBy } },
      data: { leaseToken: null, leaseExpiresAt: null },
    });
    return count > 0 ? { type: "phase.outcome", phaseId, outcome } : null;
  });
  return recorded ? "recorded" : "stale";
}
