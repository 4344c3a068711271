import { Prisma, type ModelRequest } from "@/lib/platform/database/generated/client";
import { inOneTrip } from "@/lib/platform/database/one-trip";
import type { Lease } from "./leases";

type Estimate = Omit<ModelRequest, "orgId" | "runId" | "phaseId" | "deletedProject" | "at">;

/** The first budget that is used up. */
interface Exhausted {
  scope: "run" | "organisation";
  spent: "usd" | "tokens";
  limit: number;
}

const TOTALS = Prisma.sql`
  coalesce(sum(usd), 0) AS usd,
  coalesce(sum("inputTokens"::float8 + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens"), 0) AS tokens`;

/**
 * Stores the request unless the lease is stale or a budget is used up. A child spends its parent's budget. Every
 * first token waits for this, so it is a single statement.
 */
export async function chargeEstimate(
  { orgId, runId, phaseId, token }: Lease,
  request: Estimate,
): Promise<"charged" | "stale" | Exhausted> {
  const [standing] = await inOneTrip<{ exhausted: Exhausted | null }>(
    orgId,
    Prisma.sql`
      WITH standing AS (
        SELECT (
          SELECT json_build_object('scope', scope, 'spent', spent, 'limit', most)
          FROM (VALUES (1, 'run', 'usd', root."budgetUsd", run.usd),
                       (2, 'run', 'tokens', root."budgetTokens", run.tokens),
                       (3, 'organisation', 'usd', o."monthlyBudgetUsd", monthly.usd),
                       (4, 'organisation', 'tokens', o."monthlyBudgetTokens", monthly.tokens)
               ) AS budget (place, scope, spent, most, used)
          WHERE used >= most AND (scope = 'run' OR ${request.billed}) ORDER BY place LIMIT 1
        ) AS exhausted
        FROM "Phase" p JOIN "Run" r ON r.id = p."runId" JOIN "Organisation" o ON o.id = p."orgId"
        JOIN "Run" root ON root.id = coalesce(r."parentId", r.id),
        LATERAL (
          SELECT ${TOTALS} FROM "ModelRequest"
          WHERE "runId" = ANY (root.id || ARRAY(SELECT id FROM "Run" WHERE "parentId" = root.id))
        ) AS run,
        LATERAL (
          SELECT ${TOTALS} FROM "ModelRequest"
          WHERE coalesce(o."monthlyBudgetUsd", o."monthlyBudgetTokens") IS NOT NULL
            AND "orgId" = o.id AND billed AND at >= date_trunc('month', now(), 'UTC')
        ) AS monthly
        WHERE p.id = ${phaseId} AND p."leaseToken" = ${token} AND p.state = 'live'
      ), charged AS (
        INSERT INTO "ModelRequest" (id, "orgId", "runId", "phaseId", role, vendor, model, billed, estimated, usd,
                                    "inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens")
        SELECT ${request.id}, ${orgId}, ${runId}, ${phaseId}, ${request.role}, ${request.vendor}, ${request.model},
               ${request.billed}, ${request.estimated}, ${request.usd},
               ${request.inputTokens}, ${request.cacheReadTokens}, ${request.cacheWriteTokens}, ${request.outputTokens}
        FROM standing WHERE exhausted IS NULL
        ON CONFLICT DO NOTHING
      )
      SELECT exhausted FROM standing`,
  );
  return standing ? (standing.exhausted ?? "charged") : "stale";
}
