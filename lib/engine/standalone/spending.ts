import type { TokenUsage } from "@/lib/core/models";
import type { Interruption } from "@/lib/core/phase";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import type { PhaseLease } from "../leases";
import { charge, exceeded, type Spender } from "../spending";
import { monthlyUsage } from "../usage";

type Refusal = Extract<Interruption, { type: "budget" | "stopped" }>;

/** A phase of no run spends from the organisation's monthly budget alone. */
type StandaloneSpender = Pick<Spender, "role" | "model"> & { lease: PhaseLease };

export function authoriseStandaloneRequest(
  spender: StandaloneSpender,
  estimate: TokenUsage,
): Promise<{ allowed: true; requestId: string } | { allowed: false; why: Refusal }> {
  const { lease, role, model } = spender;
  const { orgId, phaseId, token } = lease;
  return inOrganisation(orgId, async (tx) => {
    const phase = await tx.phase.findFirst({
      where: { id: phaseId, leaseToken: token, state: "live" },
      select: { organisation: true },
    });
    if (!phase) return { allowed: false, why: { type: "stopped" } };
    const { monthlyBudgetUsd: usd, monthlyBudgetTokens: tokens } = phase.organisation;
    const why = exceeded("organisation", await monthlyUsage(tx, orgId), { usd, tokens });
    if (why) return { allowed: false, why };

    const about = {
      id: newId("request"),
      orgId,
      phaseId,
      role,
      billed: true,
      vendor: model.vendor,
      model: model.model,
    };
    await tx.modelRequest.createMany({ data: { ...about, ...charge(spender, estimate, true) } });
    return { allowed: true, requestId: about.id };
  });
}

export async function recordStandaloneRequest(
  spender: StandaloneSpender,
  requestId: string,
  usage: TokenUsage,
  estimated: boolean,
): Promise<void> {
  await inOrganisation(spender.lease.orgId, (tx) =>
    tx.modelRequest.updateMany({ where: { id: requestId }, data: charge(spender, usage, estimated) }),
  );
}
