import { unlessBackingUp } from "@/lib/platform/backup-lock";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { measureLog } from "../storage";
import { findOldLogs, removeEvents, removeRawStreams } from "./old-logs";
import { collect, findDueCollections, releaseSparePins } from "./repositories";

const DELIVERY_DAYS = 30;

/** For what all workers share. Any number may run at once, and one that is cut short is finished by the next. */
export async function applyRetention(signal: AbortSignal): Promise<void> {
  const days = config().limits.logDays;
  for (const old of await findOldLogs(days)) await step(signal, old, () => clearIfOld(old.logId, days));
  for (const project of await findDueCollections()) await step(signal, project, () => collect(project, signal));
  await acrossOrganisations(
    (tx) => tx.$executeRaw`
      DELETE FROM "WebhookDelivery"
      WHERE "dueAt" IS NULL AND "createdAt" < now() - make_interval(days => ${DELIVERY_DAYS}::int)`,
  );
}

/** One project's trouble must not keep the others' data for ever. */
async function step(signal: AbortSignal, about: object, work: () => Promise<void>): Promise<void> {
  if (signal.aborted) return;
  await unlessBackingUp(work).catch((error: unknown) => log.warn({ err: error, ...about }, "Retention left this out"));
}

/** A long list takes a while. Meanwhile a run on it may be sent back to work, or cleared by another worker. */
export async function clearIfOld(logId: string, days: number): Promise<void> {
  const [old] = await findOldLogs(days, logId);
  if (!old) return;
  const { orgId, projectId, rootId, lastSeq } = old;
  await removeEvents(old, days);
  await removeRawStreams(old, days);
  await measureLog(old);
  if (projectId && rootId) await releaseSparePins({ orgId, projectId }, logId, rootId);
  await inOrganisation(orgId, (tx) => tx.eventLog.updateMany({ where: { id: logId }, data: { clearedSeq: lastSeq } }));
}
