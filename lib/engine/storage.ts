import { AppError } from "@/lib/contracts/errors";
import { sizeInWords } from "@/lib/core/limits";
import { repositoryOf } from "@/lib/git/repository";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { bytesOnDisk } from "@/lib/platform/disk-use";

export interface LogOfProject {
  orgId: string;
  logId: string;
  /** Null for a phase of the organisation's own. */
  projectId: string | null;
  lastSeq: number;
}

/** Adds up stored figures and measures nothing, so it is quick, and what is deleted stops counting at once. */
export async function storageUsed(tx: Transaction, orgId: string): Promise<number> {
  const [row] = await tx.$queryRaw<{ bytes: number }[]>`
    SELECT (SELECT coalesce(sum("repositoryBytes"), 0) FROM "Project" WHERE "orgId" = ${orgId})
         + (SELECT coalesce(sum(bytes), 0) FROM "EventLog" WHERE "orgId" = ${orgId}) AS bytes`;
  return row?.bytes ?? 0;
}

/** For whatever would begin to store more. Runs that are under way are never held up. */
export async function requireStorage(orgId: string): Promise<void> {
  const limit = config().limits.storageBytes;
  const used = await inOrganisation(orgId, (tx) => storageUsed(tx, orgId));
  if (used < limit) return;
  throw new AppError(
    "too_large",
    `This organisation stores ${sizeInWords(used)}, and its storage limit is ${sizeInWords(limit)}. Delete a project or runs that have ended, or ask the operator for more.`,
  );
}

export async function measureRepository(orgId: string, projectId: string): Promise<void> {
  const repositoryBytes = await bytesOnDisk(repositoryOf(orgId, projectId).path);
  await inOrganisation(orgId, (tx) => tx.project.updateMany({ where: { id: projectId }, data: { repositoryBytes } }));
}

/** Appending to the log waits for the update alone, and not for the counting. */
export async function measureLog({ orgId, logId, lastSeq }: LogOfProject): Promise<void> {
  await inOrganisation(orgId, async (tx) => {
    const [row] = await tx.$queryRaw<{ bytes: number }[]>`
      SELECT ((SELECT coalesce(sum(pg_column_size(body)), 0) FROM "Event" WHERE "logId" = ${logId})
            + (SELECT coalesce(sum(pg_column_size(c.lines)), 0)
               FROM "Phase" p JOIN "Session" s ON s."phaseId" = p.id JOIN "StreamChunk" c ON c."sessionId" = s.id
               WHERE ${logId} IN (p."runId", p.id)))::float8 AS bytes`;
    await tx.eventLog.updateMany({ where: { id: logId }, data: { bytes: row?.bytes, measuredSeq: lastSeq } });
  });
}

/** Whatever a worker stores shows in a log, so only logs that have grown, and their projects, are measured again. */
export async function measureWhatGrew(signal: AbortSignal): Promise<void> {
  const grown = await acrossOrganisations(
    (tx) => tx.$queryRaw<LogOfProject[]>`
      SELECT l."orgId", l.id AS "logId", coalesce(r."projectId", p."projectId") AS "projectId", l."lastSeq"
      FROM "EventLog" l LEFT JOIN "Run" r ON r.id = l."runId" LEFT JOIN "Phase" p ON p.id = l."phaseId"
      WHERE l."measuredSeq" <> l."lastSeq" ORDER BY random()`,
  );
  const measured = new Set<string>();
  for (const log of grown) {
    if (signal.aborted) return;
    if (log.projectId && !measured.has(log.projectId)) {
      measured.add(log.projectId);
      await measureRepository(log.orgId, log.projectId);
    }
    await measureLog(log);
  }
}
