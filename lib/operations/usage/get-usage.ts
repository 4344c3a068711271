import type { UsageGrouping, UsageLine, UsageView } from "@/lib/contracts/usage";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

export async function getUsage(
  actor: Actor,
  orgId: string,
  month = new Date().toISOString().slice(0, 7),
): Promise<UsageView> {
  await authorise(actor, "read", "organisation", orgId);

  // One statement, so that the four groupings add up to the same total while requests arrive.
  const start = `${month}-01T00:00:00Z`;
  const rows = await inOrganisation(
    orgId,
    (tx) => tx.$queryRaw<(UsageLine & { by: UsageGrouping })[]>`
      SELECT g.by, g.name, sum(usd) AS usd, count(*)::int AS requests, bool_or(estimated) AS estimated,
             sum("inputTokens"::float8 + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens") AS tokens
      FROM "ModelRequest" m
      LEFT JOIN "Run" r ON r.id = m."runId"
      LEFT JOIN "Project" p ON p.id = r."projectId"
      CROSS JOIN LATERAL (VALUES
        ('day', NULL, to_char(m.at, 'YYYY-MM-DD')),
        ('project', p.id, coalesce(p.name, m."deletedProject" || ' (deleted)',
          CASE WHEN m."runId" IS NULL THEN 'Provider tests' ELSE 'A deleted project' END)),
        ('role', NULL, m.role),
        ('model', NULL, m.model)
      ) AS g (by, id, name)
      WHERE m."orgId" = ${orgId} AND billed
        AND m.at >= ${start}::timestamptz AND m.at < ${start}::timestamptz + interval '1 month'
      GROUP BY g.by, g.id, g.name
      ORDER BY CASE WHEN g.by = 'day' THEN g.name END, sum(usd) DESC, g.name`,
  );

  const grouped: UsageView["by"] = { day: [], project: [], role: [], model: [] };
  for (const { by, ...line } of rows) grouped[by].push(line);
  return { month, by: grouped };
}
