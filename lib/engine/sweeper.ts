import type { TimerName } from "@/lib/core/input";
import type { Interruption } from "@/lib/core/phase";
import { LONGEST_DELAY_MS } from "@/lib/platform/back-off";
import { secondsSinceOutage } from "@/lib/platform/database/outage";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { metrics } from "@/lib/platform/metrics";
import { ensurePhaseHasJob } from "@/lib/platform/queue";
import { repeatedWarning } from "@/lib/platform/repeated-warning";
import { applyOnce, deliverLetters } from "./apply-input";
import { LEASE_SECONDS, type PhaseLease, recordOutcome } from "./leases";
import { publishBranch } from "./publish-branch";
import { laneOfQueued, phasesToOffer } from "./slots";
import { endStandalone } from "./standalone/outcomes";
import { laneOfStandalone } from "./standalone/phases";

export const WORKER_LOST = "Its worker stopped answering.";

/** Fewer than the pool has connections, so that leases can still be renewed. */
const RUNS_AT_ONCE = 4;

/** No lease could be renewed during an outage. Workers that are alive get this long afterwards to do so. */
const GRACE_SECONDS = LONGEST_DELAY_MS / 1000 + 1;

/** `outage`: the database has been away since it was last renewed, so its worker may not be to blame. */
type ExpiredLease = PhaseLease & { runId: string | null; expiredAt: Date; outage: boolean };

const warn = repeatedWarning("The sweeper could not mend a run");

/** Makes up, from Postgres alone, for whatever a crash or a loss of Redis dropped. Any number may run at once. */
export async function sweep(): Promise<void> {
  await reclaimLeases();
  await fireTimers();
  await deliverLeftLetters();
  await publishBranches();
  await requeuePhases();
}

/** One run's trouble must not hold up the others. */
async function forEachRun<Item extends { runId: string | null }>(
  items: Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const shared = items.values();
  const takeTurns = async () => {
    for (const item of shared) await work(item).catch((error: unknown) => warn(error, { runId: item.runId }));
  };
  await Promise.all(Array.from({ length: RUNS_AT_ONCE }, takeTurns));
}

async function reclaimLeases(): Promise<void> {
  const expired = await acrossOrganisations(
    (tx) => tx.$queryRaw<ExpiredLease[]>`
      SELECT "orgId", "runId", id AS "phaseId", "leaseToken" AS token, "leaseExpiresAt" AS "expiredAt",
             "leaseExpiresAt" - make_interval(secs => ${LEASE_SECONDS}) < back.at AS outage
      FROM "Phase", greatest(pg_postmaster_start_time(), now() - make_interval(secs => ${secondsSinceOutage()})) AS back (at)
      WHERE state IN ('live', 'stopping') AND "leaseExpiresAt" < clock_timestamp()
        AND back.at + make_interval(secs => ${GRACE_SECONDS}) < now()`,
  );
  await forEachRun(expired, async (lease) => {
    if (await reclaim(lease)) metrics().leasesReclaimed.inc();
  });
}

async function reclaim({ runId, expiredAt, outage, ...lease }: ExpiredLease): Promise<boolean> {
  if (!runId) return endStandalone(lease, { state: "failed", summary: WORKER_LOST, result: null }, expiredAt);
  const interruption: Interruption = outage ? { type: "stopped" } : { type: "ours", detail: WORKER_LOST };
  const outcome = { type: "interrupted", interruption, snapshot: null } as const;
  return (await recordOutcome({ ...lease, runId }, outcome, expiredAt)) === "recorded";
}

async function fireTimers(): Promise<void> {
  const due = await acrossOrganisations(
    (tx) => tx.$queryRaw<{ orgId: string; runId: string; name: TimerName; dueAt: Date }[]>`
      SELECT "orgId", "runId", name, "dueAt" FROM "Timer" WHERE "dueAt" <= clock_timestamp()`,
  );
  await forEachRun(due, ({ orgId, runId, name, dueAt }) =>
    applyOnce(orgId, runId, async (tx) => {
      const { count } = await tx.timer.deleteMany({ where: { runId, name, dueAt } });
      return count > 0 ? { type: "timer.due", name } : null;
    }),
  );
}

async function deliverLeftLetters(): Promise<void> {
  const addressed = await acrossOrganisations(
    (tx) =>
      tx.$queryRaw<{ orgId: string; runId: string }[]>`SELECT DISTINCT "orgId", "toRunId" AS "runId" FROM "Letter"`,
  );
  await forEachRun(addressed, ({ orgId, runId }) => deliverLetters(orgId, runId));
}

async function publishBranches(): Promise<void> {
  const behind = await acrossOrganisations(
    (tx) => tx.$queryRaw<{ orgId: string; runId: string }[]>`
      SELECT "orgId", id AS "runId" FROM "Run" WHERE "branchCommit" IS DISTINCT FROM "headCommit"`,
  );
  await forEachRun(behind, ({ orgId, runId }) => publishBranch(orgId, runId));
}

/** A queued phase's row is its own outbox. */
async function requeuePhases(): Promise<void> {
  const queued = await acrossOrganisations((tx) =>
    tx.phase.findMany({
      where: { state: { in: ["live", "stopping"] }, leaseToken: null },
      select: { id: true, orgId: true, runId: true, kind: true, state: true, frozen: true },
    }),
  );
  const needsSlot = (phase: (typeof queued)[number]) => phase.runId !== null && laneOfQueued(phase) === "sessions";

  const jobs = queued
    .filter((phase) => !needsSlot(phase))
    .map((phase) => ensurePhaseHasJob(phase.runId ? laneOfQueued(phase) : laneOfStandalone(phase), phase.id));
  for (const orgId of new Set(queued.filter(needsSlot).map((phase) => phase.orgId))) {
    const offered = await inOrganisation(orgId, (tx) => phasesToOffer(tx, orgId));
    jobs.push(...offered.map((id) => ensurePhaseHasJob("sessions", id)));
  }
  await Promise.all(jobs);
}
