import type { AgentRole, Vendor } from "@/lib/contracts/words";
import { costOf, type ResolvedModel, type TokenUsage } from "@/lib/core/models";
import type { Interruption } from "@/lib/core/phase";
import { outlastOutage } from "@/lib/platform/database/outage";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { chargeEstimate } from "./charge-estimate";
import type { Lease } from "./leases";
import { runUsage, type Usage } from "./usage";

type Refusal = Extract<Interruption, { type: "budget" | "stopped" }>;

export interface Spender {
  lease: Lease;
  role: AgentRole;
  model: ResolvedModel & { vendor: Vendor };
  billed: boolean;
}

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
export async function authoriseRequest(
  spender: Spender,
  estimate: TokenUsage,
): Promise<{ allowed: true; requestId: string } | { allowed: false; why: Refusal }> {
  const { lease, role, model, billed } = spender;
  const id = newId("request");
  const request = { id, role, billed, vendor: model.vendor, model: model.model, ...charge(spender, estimate, true) };
  const answer = await outlastOutage(() => chargeEstimate(lease, request));
  if (answer === "charged") return { allowed: true, requestId: id };
  return { allowed: false, why: answer === "stale" ? { type: "stopped" } : { type: "budget", ...answer } };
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
