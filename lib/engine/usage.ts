import type { Transaction } from "@/lib/platform/database/transactions";

export interface Usage {
  tokens: number;
  usd: number;
}

/** Requests in flight count with their estimates. A parent's includes its children's. A run without any request has no entry. */
export async function runUsage(
  tx: Transaction,
  runIds: string[],
): Promise<Map<string, Usage & { estimated: boolean }>> {
  const rows = await tx.$queryRaw<(Usage & { runId: string; estimated: boolean })[]>`
    SELECT asked.id AS "runId", sum(usd) AS usd, bool_or(estimated) AS estimated,
           sum("inputTokens"::float8 + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens") AS tokens
    FROM "Run" r
    CROSS JOIN LATERAL (VALUES (r.id), (r."parentId")) AS asked (id)
    JOIN "ModelRequest" m ON m."runId" = r.id
    WHERE (r.id = ANY(${runIds}::text[]) OR r."parentId" = ANY(${runIds}::text[])) AND asked.id = ANY(${runIds}::text[])
    GROUP BY asked.id`;
  return new Map(rows.map(({ runId, ...usage }) => [runId, usage]));
}

/** What was billed in this calendar month, in UTC. */
export async function monthlyUsage(tx: Transaction, orgId: string): Promise<Usage> {
  const [usage] = await tx.$queryRaw<Usage[]>`
    SELECT coalesce(sum(usd), 0) AS usd,
           coalesce(sum("inputTokens"::float8 + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens"), 0) AS tokens
    FROM "ModelRequest" WHERE "orgId" = ${orgId} AND billed AND at >= date_trunc('month', now(), 'UTC')`;
  return usage ?? { usd: 0, tokens: 0 };
}
