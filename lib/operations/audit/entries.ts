import { auditActionSchema, type AuditPage, type AuditQuery } from "@/lib/contracts/audit";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readEntries(
  tx: Transaction,
  orgId: string,
  { person, action, from, to, cursor, limit }: AuditQuery,
): Promise<Pick<AuditPage, "entries" | "next">> {
  const at = { gte: from && `${from}T00:00:00.000Z`, lte: to && `${to}T23:59:59.999Z` };
  const rows = await tx.auditEntry.findMany({
    where: { orgId, actorId: person, action, at },
    orderBy: { serial: "desc" },
    take: limit + 1,
    ...(cursor && { cursor: { id: cursor }, skip: 1 }),
  });
  const entries = rows.slice(0, limit).map((row) => ({
    id: row.id,
    actor: { id: row.actorId, name: row.actorName },
    action: auditActionSchema.parse(row.action),
    summary: row.summary,
    at: row.at.toISOString(),
  }));
  return { entries, next: rows.length > limit ? (entries.at(-1)?.id ?? null) : null };
}
