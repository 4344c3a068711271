import type { LimitsView } from "@/lib/contracts/limits";
import { openStreams } from "@/lib/engine/open-streams";
import { countQueued, takenSlots } from "@/lib/engine/slots";
import { storageUsed } from "@/lib/engine/storage";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

const PROJECTS_LISTED = 10;

export async function getLimits(actor: Actor, orgId: string): Promise<LimitsView> {
  await authorise(actor, "read", "organisation", orgId);
  const { limits, organisationSessions } = config();
  const { memoryBytes, processes, diskBytes } = limits.session;
  const streams = { used: await openStreams(orgId), limit: limits.streams };

  return inOrganisation(orgId, async (tx) => ({
    sessions: {
      used: (await takenSlots(tx, orgId)).size,
      limit: organisationSessions,
      queued: await countQueued(tx, orgId),
    },
    streams,
    storageBytes: { used: await storageUsed(tx, orgId), limit: limits.storageBytes },
    largestProjects: await tx.$queryRaw<LimitsView["largestProjects"]>`
      SELECT p.id, p.name, p."repositoryBytes", coalesce(logs.bytes, 0) AS "logBytes"
      FROM "Project" p LEFT JOIN (
        SELECT coalesce(r."projectId", s."projectId") AS id, sum(l.bytes) AS bytes
        FROM "EventLog" l LEFT JOIN "Run" r ON r.id = l."runId" LEFT JOIN "Phase" s ON s.id = l."phaseId"
        WHERE l."orgId" = ${orgId} GROUP BY 1
      ) logs USING (id)
      WHERE p."orgId" = ${orgId}
      ORDER BY p."repositoryBytes" + coalesce(logs.bytes, 0) DESC, p.name LIMIT ${PROJECTS_LISTED}`,
    perSession: { memoryBytes, processes, diskBytes },
    requestsPerMinute: limits.requestsPerMinute,
    logRetentionDays: limits.logDays,
  }));
}
