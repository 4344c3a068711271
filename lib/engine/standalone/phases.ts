import { AppError } from "@/lib/contracts/errors";
import type { StandaloneKind, StandaloneSpec, StandaloneView } from "@/lib/contracts/standalone";
import type { Phase as PhaseRow, Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { enqueuePhase, type Lane } from "@/lib/platform/queue";
import { wake } from "@/lib/platform/redis";
import { ordersChannel } from "../apply-input";

/** They take none of the runs' slots, so they have a cap of their own. */
export const MAX_STANDALONE_PHASES = 4;

interface NewStandalone<Kind extends StandaloneKind> {
  kind: Kind;
  /** Without one, the phase is the organisation's. */
  projectId?: string;
  /** What it is about, such as a commit. While a phase of this kind and subject is live, no second one starts. */
  subject: string;
  spec: StandaloneSpec<Kind>;
}

export async function startStandalone<Kind extends StandaloneKind>(
  orgId: string,
  { kind, projectId, subject, spec }: NewStandalone<Kind>,
): Promise<StandaloneView<Kind>> {
  const row = await inOrganisation(orgId, async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`standalone:${orgId}`}, 0))`;
    const live = await tx.phase.findMany({ where: { orgId, runId: null, state: "live" } });
    const same = live.find((it) => it.kind === kind && it.subject === subject && it.projectId === (projectId ?? null));
    if (same) return same;
    if (live.length >= MAX_STANDALONE_PHASES)
      throw new AppError(
        "rate_limited",
        `An organisation can run ${MAX_STANDALONE_PHASES} previews, builds and tests at once. Stop one, or wait for it to end.`,
      );

    const id = newId("phase");
    const about = { id, orgId, projectId, kind, subject, spec: spec as Prisma.InputJsonObject };
    const created = await tx.phase.create({ data: { ...about, state: "live", faults: 0, queuedAt: new Date() } });
    await tx.eventLog.create({ data: { id, orgId, phaseId: id } });
    return created;
  });
  void enqueuePhase(laneOfStandalone(row), row.id);
  return toView(row);
}

/** Open previews must keep nobody's build waiting, nor one of their own kind that is only to be ended. */
export function laneOfStandalone({ kind, state }: { kind: string; state: string }): Lane {
  return kind === "preview" && state === "live" ? "previews" : "standalone";
}

/** Does nothing to one that has ended. */
export async function stopStandalone(orgId: string, id: string): Promise<void> {
  await inOrganisation(orgId, (tx) =>
    tx.phase.updateMany({ where: { id, runId: null, state: "live" }, data: { state: "stopping" } }),
  );
  wake(ordersChannel(id));
  // If no worker has the phase yet, one must take it to end it.
  void enqueuePhase("standalone", id);
}

/** The latest that matches. */
export async function findStandalone<Kind extends StandaloneKind>(
  orgId: string,
  where: { id?: string; kind?: Kind; projectId?: string; subject?: string },
): Promise<StandaloneView<Kind> | null> {
  const row = await inOrganisation(orgId, (tx) =>
    tx.phase.findFirst({ where: { ...where, runId: null }, orderBy: { queuedAt: "desc" } }),
  );
  return row && toView(row);
}

function toView<Kind extends StandaloneKind>(row: PhaseRow): StandaloneView<Kind> {
  const { id, kind, state, spec, result, summary, startedAt, queuedAt, endedAt } = row;
  const status = endedAt ? state : startedAt ? "running" : "queued";
  const times = { queuedAt: queuedAt.toISOString(), endedAt: endedAt?.toISOString() ?? null };
  return { id, kind, status, spec, result, summary, ...times } as StandaloneView<Kind>;
}
