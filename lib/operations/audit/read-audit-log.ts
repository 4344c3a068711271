import type { AuditPage, AuditQuery } from "@/lib/contracts/audit";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readEntries } from "./entries";

export async function readAuditLog(actor: Actor, orgId: string, query: AuditQuery): Promise<AuditPage> {
  await authorise(actor, "audit.read", "organisation", orgId);
  return inOrganisation(orgId, async (tx) => {
    const people = await tx.$queryRaw<AuditPage["people"]>`
      SELECT * FROM (
        SELECT DISTINCT ON ("actorId") "actorId" AS id, "actorName" AS name
        FROM "AuditEntry" WHERE "orgId" = ${orgId} ORDER BY "actorId", serial DESC
      ) AS latest ORDER BY name`;
    return { ...(await readEntries(tx, orgId, query)), people };
  });
}
