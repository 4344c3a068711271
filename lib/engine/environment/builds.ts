import type { BuildView } from "@/lib/contracts/environment";
import { storable } from "@/lib/core/text";
import type { Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { wake } from "@/lib/platform/redis";

/** A builder reports every second. One that has been silent for this long is dead. */
const SILENCE_SECONDS = 15;
const KEPT_BUILDS = 5;

interface BuildKey {
  orgId: string;
  projectId: string;
  key: string;
}

/** `failure` is whatever the builder left for those that waited on it. */
export type Build = Pick<BuildView, "status" | "versions"> & { id: string; failure: unknown };

export type Progress = Partial<Pick<BuildView, "status" | "step" | "log" | "versions">> & { failure?: object };

export const buildChannel = (id: string): string => `build:${id}`;

/**
 * The build of this key: the one that there is, or else a new one, which the caller must make. A dead builder's is
 * replaced, and so is one that has ended and that `accepts` refuses.
 */
export function claimBuild(where: BuildKey, accepts: (build: Build) => boolean): Promise<Build & { mine: boolean }> {
  const { orgId, projectId, key } = where;
  return inOrganisation(orgId, async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`build:${projectId}:${key}`}, 0))`;
    const now = await databaseTime(tx);
    const row = await tx.environmentBuild.findFirst({ where, omit: { log: true } });
    const build = row && (row as unknown as Build);
    if (build && (build.status === "building" ? isAlive(row, now) : accepts(build))) {
      if (build.status === "built")
        await tx.environmentBuild.update({ where: { id: build.id }, data: { seenAt: now } });
      return { ...build, mine: false };
    }

    await tx.environmentBuild.deleteMany({ where });
    const fresh = { id: newId("build"), status: "building" as const, versions: {} };
    await tx.environmentBuild.create({ data: { ...where, ...fresh, step: "Start", log: "", seenAt: now } });
    return { ...fresh, failure: null, mine: true };
  });
}

export async function findBuilt(where: BuildKey): Promise<Build | null> {
  const row = await inOrganisation(where.orgId, (tx) =>
    tx.environmentBuild.findFirst({ where: { ...where, status: "built" }, omit: { log: true } }),
  );
  return row as unknown as Build | null;
}

/** Also keeps the claim alive. False once another worker has taken the build over. */
export async function reportBuild(orgId: string, id: string, progress: Progress): Promise<boolean> {
  const { count } = await inOrganisation(orgId, async (tx) => {
    const data = { ...(storable(progress) as Prisma.EnvironmentBuildUpdateInput), seenAt: await databaseTime(tx) };
    return tx.environmentBuild.updateMany({ where: { id, status: "building" }, data });
  });
  if (progress.status) wake(buildChannel(id));
  return count > 0;
}

export async function dropBuild(orgId: string, id: string): Promise<void> {
  await inOrganisation(orgId, (tx) => tx.environmentBuild.deleteMany({ where: { id } }));
  wake(buildChannel(id));
}

/** Forgets all but the builds that were used last, and gives the ids of those. */
export function pruneBuilds(orgId: string, projectId: string): Promise<string[]> {
  return inOrganisation(orgId, async (tx) => {
    const all = await tx.environmentBuild.findMany({
      where: { projectId },
      select: { id: true },
      orderBy: { seenAt: "desc" },
    });
    const ids = all.map(({ id }) => id);
    await tx.environmentBuild.deleteMany({ where: { id: { in: ids.slice(KEPT_BUILDS) } } });
    return ids.slice(0, KEPT_BUILDS);
  });
}

export async function latestBuild(tx: Transaction, projectId: string): Promise<BuildView | null> {
  const row = await tx.environmentBuild.findFirst({ where: { projectId }, orderBy: { seenAt: "desc" } });
  if (!row) return null;
  const { step, log, versions, startedAt } = row;
  const status = row.status === "building" && !isAlive(row, await databaseTime(tx)) ? "failed" : row.status;
  return { status, step, log, versions, startedAt: startedAt.toISOString() } as BuildView;
}

function isAlive({ seenAt }: { seenAt: Date }, now: Date): boolean {
  return now.getTime() - seenAt.getTime() < SILENCE_SECONDS * 1000;
}

/** The one clock that all machines share. */
async function databaseTime(tx: Transaction): Promise<Date> {
  const [{ ms }] = await tx.$queryRaw<
    [{ ms: number }]
  >`SELECT (extract(epoch FROM clock_timestamp()) * 1000)::float8 AS ms`;
  return new Date(ms);
}
