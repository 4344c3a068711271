import type { NewEvent } from "@/lib/contracts/events";
import { counted } from "@/lib/core/text";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import type { LogOfProject } from "../storage";

const EVENTS_AT_ONCE = 5000;

interface OldLog extends LogOfProject {
  /** The run that it is part of, or its own. Null for a standalone phase. */
  rootId: string | null;
}

/** Those in which nothing has happened for `days`, where the run, its parent and its children all ended before that. */
export function findOldLogs(days: number, onlyId: string | null = null): Promise<OldLog[]> {
  return acrossOrganisations(
    (tx) => tx.$queryRaw<OldLog[]>`
      SELECT l."orgId", l.id AS "logId", l."lastSeq", coalesce(r."projectId", p."projectId") AS "projectId",
             coalesce(r."parentId", r.id) AS "rootId"
      FROM "EventLog" l LEFT JOIN "Run" r ON r.id = l."runId" LEFT JOIN "Phase" p ON p.id = l."phaseId",
           (SELECT now() - make_interval(days => ${days}::int) AS at) cutoff
      WHERE (${onlyId}::text IS NULL OR l.id = ${onlyId})
        AND l."clearedSeq" < l."lastSeq" AND coalesce(r."endedAt", p."endedAt") < cutoff.at
        AND (SELECT at FROM "Event" WHERE "logId" = l.id AND seq = l."lastSeq") < cutoff.at
        AND NOT EXISTS (
          SELECT FROM "Run" kin
          WHERE coalesce(r."parentId", r.id) IN (kin.id, kin."parentId")
            AND (kin."endedAt" IS NULL OR kin."endedAt" >= cutoff.at
                 OR EXISTS (SELECT FROM "Phase" WHERE "runId" = kin.id AND "endedAt" IS NULL)
                 OR EXISTS (SELECT FROM "Checkpoint" WHERE "runId" = kin.id AND status = 'open')))`,
  );
}

/**
 * Removes what came before the event that tells how it ended, which clients wait for. The last event to go becomes a
 * notice under its own number. So at every moment numbers only rise, and a jump in them lands on its explanation.
 */
export async function removeEvents({ orgId, logId, rootId }: OldLog, days: number): Promise<void> {
  const ending = rootId ? "run.status" : "phase.ended";
  const [span] = await inOrganisation(
    orgId,
    (tx) => tx.$queryRaw<{ first: number; last: number }[]>`
      SELECT (SELECT min(seq) FROM "Event" WHERE "logId" = ${logId}) AS first, seq - 1 AS last
      FROM "Event" WHERE "logId" = ${logId} AND body ->> 'type' = ${ending} ORDER BY seq DESC LIMIT 1`,
  );
  const body = { type: "notice", text: removalOf("Earlier events were", days), removed: true } satisfies NewEvent;
  for (let done = (span?.first ?? 1) - 1; span && done < span.last; done += EVENTS_AT_ONCE) {
    const seq = Math.min(done + EVENTS_AT_ONCE, span.last);
    await inOrganisation(orgId, async (tx) => {
      await tx.event.deleteMany({ where: { logId, seq: { lt: seq } } });
      await tx.event.updateMany({ where: { logId, seq }, data: { body, phaseId: null } });
    });
  }
}

/** Each session's stream becomes one line that says so. */
export async function removeRawStreams({ orgId, logId }: OldLog, days: number): Promise<void> {
  const sessions = await inOrganisation(orgId, (tx) =>
    tx.session.findMany({ where: { phase: { OR: [{ runId: logId }, { id: logId }] } }, select: { id: true } }),
  );
  const lines = `${JSON.stringify({ type: "proofline.removed", text: removalOf("This stream was", days) })}\n`;
  for (const { id: sessionId } of sessions) {
    await inOrganisation(orgId, async (tx) => {
      await tx.streamChunk.deleteMany({ where: { sessionId, position: { gt: 0 } } });
      await tx.streamChunk.updateMany({ where: { sessionId }, data: { lines } });
    });
  }
}

function removalOf(what: string, days: number): string {
  return `${what} removed: logs are kept for ${counted(days, "day")} after the work ends. Reports and evidence stay.`;
}
