import type { StandaloneKind, StandaloneResult, StandaloneSpec } from "@/lib/contracts/standalone";
import { oneLine, storable } from "@/lib/core/text";
import type { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { announceEvents, appendEvents } from "../events";
import type { PhaseLease } from "../leases";

export interface StandaloneAssignment<Kind extends StandaloneKind = StandaloneKind> {
  kind: Kind;
  projectId: string | null;
  spec: StandaloneSpec<Kind>;
}

export interface StandaloneOutcome<Kind extends StandaloneKind = StandaloneKind> {
  state: "passed" | "failed" | "cancelled";
  summary: string;
  /** Replaces what the phase had published. */
  result: StandaloneResult<Kind> | null;
}

/** Null if the phase has been told to stop. */
export async function readStandalone({ orgId, phaseId }: PhaseLease): Promise<StandaloneAssignment | null> {
  const select = { kind: true, projectId: true, spec: true };
  const row = await inOrganisation(orgId, (tx) =>
    tx.phase.findFirst({ where: { id: phaseId, state: "live" }, select }),
  );
  return row as StandaloneAssignment | null;
}

export async function publishResult({ orgId, phaseId, token }: PhaseLease, result: object): Promise<void> {
  await inOrganisation(orgId, async (tx) => {
    const data = { result: storable(result) as Prisma.InputJsonObject };
    const { count } = await tx.phase.updateMany({ where: { id: phaseId, leaseToken: token }, data });
    if (count > 0) await appendEvents(tx, { orgId, phaseId }, [{ type: "phase.result", phaseId }]);
  });
  announceEvents(phaseId);
}

/** Uses up the lease. With `expiredBy`, only if nobody has renewed it past that time. */
export async function endStandalone(
  { orgId, phaseId, token }: PhaseLease,
  outcome: StandaloneOutcome,
  expiredBy?: Date,
): Promise<boolean> {
  const { state, result } = storable(outcome);
  const summary = oneLine(storable(outcome.summary), 500);
  const wasHeld = await inOrganisation(orgId, async (tx) => {
    const ended = await tx.$executeRaw`
      UPDATE "Phase"
      SET state = ${state}, summary = ${summary}, result = ${JSON.stringify(result)}::jsonb,
          "endedAt" = clock_timestamp(), "leaseToken" = NULL, "leaseExpiresAt" = NULL
      WHERE id = ${phaseId} AND "leaseToken" = ${token}
        AND "leaseExpiresAt" <= coalesce(${expiredBy ?? null}::timestamptz, 'infinity')`;
    if (ended > 0) await appendEvents(tx, { orgId, phaseId }, [{ type: "phase.ended", phaseId, summary }]);
    return ended > 0;
  });
  announceEvents(phaseId);
  return wasHeld;
}
