import type { TimerName } from "@/lib/core/input";
import type { Interruption } from "@/lib/core/phase";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { ensurePhaseHasJob } from "@/lib/platform/queue";
import { applyOnce, deliverLetters } from "./apply-input";
import { LEASE_SECONDS, type PhaseLease, recordOutcome } from "./leases";
import { publishBranch } from "./publish-branch";
import { laneOfQueued, phasesToOffer } from "./slots";
import { endStandalone } from "./standalone/outcomes";
import { laneOfStandalone } from "./standalone/phases";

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
  for (const item of items) {
    await work(item).catch((error: unknown) =>
      log.error({ err: error, runId: item.runId }, "The sweeper could not mend a run"),
    );
  }
}

async function reclaimLeases(): Promise<void> {
  const expired = await acrossOrganisations(
    (tx) => tx.$queryRaw<(PhaseLease & { runId: string | null; expiredAt: Date; outage: boolean })[]>`
      SELECT "orgId", "runId", id AS "phaseId", "leaseToken" AS token, "leaseExpiresAt" AS "expiredAt",
             "leaseExpiresAt" - make_interval(secs => ${LEASE_SECONDS}) < pg_postmaster_start_time() AS outage
      FROM "Phase"
      WHERE state IN ('live', 'stopping') AND "leaseExpiresAt" < clock_timestamp()`,
  );
  await forEachRun(expired, ({ runId, expiredAt, outage, ...lease }) => {
    const detail = "Its worker stopped answering.";
    if (!runId) return endStandalone(lease, { state: "failed", summary: detail, result: null }, expiredAt);
    const interruption: Interruption = outage ? { type: "stopped" } : { type: "ours", detail };
    return recordOutcome({ ...lease, runId }, { type: "interrupted", interruption, snapshot: null }, expiredAt);
  });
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
