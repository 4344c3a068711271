import type { AgentRole, Vendor } from "@/lib/contracts/words";
import { costOf, type ResolvedModel, type TokenUsage } from "@/lib/core/models";
import type { Interruption } from "@/lib/core/phase";
import { outlastOutage } from "@/lib/platform/database/outage";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import type { Lease } from "./leases";
import { monthlyUsage, runUsage, type Usage } from "./usage";

type Refusal = Extract<Interruption, { type: "budget" | "stopped" }>;

export interface Spender {
  lease: Lease;
  role: AgentRole;
  model: ResolvedModel & { vendor: Vendor };
  billed: boolean;
}

/** A child spends its parent's budget, which makes that its root. */
type Budgets = { rootId: string } & Record<"usd" | "tokens" | "monthlyUsd" | "monthlyTokens", number | null>;

const MAX_INTEGER = 2 ** 31 - 1;
const NOTHING: Usage = { tokens: 0, usd: 0 };

export function charge({ model }: Pick<Spender, "model">, usage: TokenUsage, estimated: boolean) {
  const cost = costOf(usage, model);
  const count = (tokens: number) => Math.min(Math.round(tokens), MAX_INTEGER);
  return {
    inputTokens: count(usage.input),
    cacheReadTokens: count(usage.cacheRead),
    cacheWriteTokens: count(usage.cacheWrite),
    outputTokens: count(usage.output),
    usd: cost.usd,
    estimated: estimated || cost.estimated,
  };
}

/** Charges the estimate before the request leaves, so that a crash can never make a request free. */
export function authoriseRequest(
  spender: Spender,
  estimate: TokenUsage,
): Promise<{ allowed: true; requestId: string } | { allowed: false; why: Refusal }> {
  const { lease, role, model, billed } = spender;
  const { orgId, runId, phaseId } = lease;
  const id = newId("request");
  return outlastOutage(() =>
    inOrganisation(orgId, async (tx) => {
      const why = await refusalOf(tx, spender);
      if (why) return { allowed: false, why };
      const about = { id, orgId, runId, phaseId, role, billed, vendor: model.vendor, model: model.model };
      await tx.modelRequest.createMany({
        data: { ...about, ...charge(spender, estimate, true) },
        skipDuplicates: true,
      });
      return { allowed: true, requestId: id };
    }),
  );
}

async function refusalOf(
  tx: Transaction,
  { lease: { orgId, phaseId, token }, billed }: Spender,
): Promise<Refusal | null> {
  const [budgets] = await tx.$queryRaw<Budgets[]>`
    SELECT root.id AS "rootId", root."budgetUsd" AS usd, root."budgetTokens" AS tokens,
           o."monthlyBudgetUsd" AS "monthlyUsd", o."monthlyBudgetTokens" AS "monthlyTokens"
    FROM "Phase" p JOIN "Run" r ON r.id = p."runId" JOIN "Organisation" o ON o.id = p."orgId"
    JOIN "Run" root ON root.id = coalesce(r."parentId", r.id)
    WHERE p.id = ${phaseId} AND p."leaseToken" = ${token} AND p.state = 'live'`;
  if (!budgets) return { type: "stopped" };

  const overRun = exceeded("run", (await runUsage(tx, [budgets.rootId])).get(budgets.rootId) ?? NOTHING, budgets);
  const monthly = { usd: budgets.monthlyUsd, tokens: budgets.monthlyTokens };
  if (overRun || !billed || (monthly.usd === null && monthly.tokens === null)) return overRun;
  return exceeded("organisation", await monthlyUsage(tx, orgId), monthly);
}

export function exceeded(
  scope: "run" | "organisation",
  usage: Usage,
  limits: Record<keyof Usage, number | null>,
): Refusal | null {
  for (const spent of ["usd", "tokens"] as const) {
    const limit = limits[spent];
    if (limit !== null && usage[spent] >= limit) return { type: "budget", scope, spent, limit };
  }
  return null;
}

/** Replaces the estimate, with or without a lease: the money is spent either way. Returns the run's usage. */
export function recordRequest(
  spender: Spender,
  requestId: string,
  usage: TokenUsage,
  estimated: boolean,
): Promise<Usage> {
  const { orgId, runId } = spender.lease;
  return outlastOutage(() =>
    inOrganisation(orgId, async (tx) => {
      await tx.modelRequest.updateMany({ where: { id: requestId }, data: charge(spender, usage, estimated) });
      return (await runUsage(tx, [runId])).get(runId) ?? NOTHING;
    }),
  );
}
