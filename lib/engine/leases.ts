import { randomUUID } from "node:crypto";
import type { Signal } from "@/lib/core/input";
import type { Outcome } from "@/lib/core/phase";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { applyOnce } from "./apply-input";
import { hasSlotFor, laneOfQueued } from "./slots";

export const LEASE_SECONDS = 15;

/** A worker's right to a phase. Everything that it reports carries the token, and is refused once that is stale. */
export interface PhaseLease {
  orgId: string;
  phaseId: string;
  token: string;
}

/** On a phase of a run. */
export interface Lease extends PhaseLease {
  runId: string;
}

type StandaloneLease = PhaseLease & { runId?: undefined };

/** Null if the phase is not queued (jobs can come twice), or if its organisation has no free slot. */
export async function claimPhase(phaseId: string): Promise<Lease | StandaloneLease | null> {
  const phase = await acrossOrganisations((tx) =>
    tx.phase.findFirst({
      where: { id: phaseId, state: { in: ["live", "stopping"] }, leaseToken: null },
      select: { id: true, orgId: true, runId: true, attemptId: true, kind: true, state: true, frozen: true },
    }),
  );
  if (!phase) return null;
  const { orgId, runId } = phase;
  const token = randomUUID();

  return inOrganisation(orgId, async (tx) => {
    if (runId && laneOfQueued(phase) === "sessions") {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`slots:${orgId}`}, 0))`;
      if (!(await hasSlotFor(tx, orgId, phase))) return null;
    }
    const claimed = await tx.$executeRaw`
      UPDATE "Phase"
      SET "leaseToken" = ${token},
          "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS}),
          "startedAt" = coalesce("startedAt", clock_timestamp())
      WHERE id = ${phaseId} AND state = ${phase.state} AND "leaseToken" IS NULL`;
    if (claimed === 0) return null;
    return runId ? { orgId, runId, phaseId, token } : { orgId, phaseId, token };
  });
}

/** Takes no lock on the run. Also reads the phase's order. */
export async function renewLease({
  orgId,
  phaseId,
  token,
}: PhaseLease): Promise<"go_on" | "freeze" | "stop" | "stale"> {
  const [phase] = await inOrganisation(
    orgId,
    (tx) => tx.$queryRaw<{ state: string; frozen: boolean }[]>`
      UPDATE "Phase" SET "leaseExpiresAt" = clock_timestamp() + make_interval(secs => ${LEASE_SECONDS})
      WHERE id = ${phaseId} AND "leaseToken" = ${token}
      RETURNING state, frozen`,
  );
  if (!phase) return "stale";
  if (phase.state === "stopping") return "stop";
  return phase.frozen ? "freeze" : "go_on";
}

/** Resolves once the signal has taken effect, with false if the lease is stale. */
export function sendSignal({ orgId, runId, phaseId, token }: Lease, signal: Signal): Promise<boolean> {
  return applyOnce(orgId, runId, async (tx) => {
    const held = await tx.phase.count({ where: { id: phaseId, leaseToken: token } });
    return held > 0 ? { type: "phase.signal", phaseId, signal } : null;
  });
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
