import type { PhaseKind } from "@/lib/contracts/words";
import type { Order } from "@/lib/core/step";
import { config } from "@/lib/platform/config";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { enqueuePhase, type Lane } from "@/lib/platform/queue";

/** The lead must answer while builds fill every slot, and the others start no session. */
export const TAKES_NO_SLOT: PhaseKind[] = ["lead", "merge", "deliver"];

export function laneOf(kind: string): Lane {
  return TAKES_NO_SLOT.some((free) => free === kind) ? "prompt" : "sessions";
}

export async function freeSlots(tx: Transaction, orgId: string): Promise<number> {
  const taken = await tx.phase.count({
    where: {
      orgId,
      runId: { not: null },
      state: { in: ["live", "stopping"] },
      leaseToken: { not: null },
      kind: { notIn: TAKES_NO_SLOT },
    },
  });
  return Math.max(0, config().organisationSessions - taken);
}

/** The organisation's oldest queued phases, as many as it has free slots. */
export async function phasesToOffer(tx: Transaction, orgId: string): Promise<string[]> {
  const queued = await tx.phase.findMany({
    where: { orgId, runId: { not: null }, state: "live", leaseToken: null, kind: { notIn: TAKES_NO_SLOT } },
    orderBy: { queuedAt: "asc" },
    take: await freeSlots(tx, orgId),
    select: { id: true },
  });
  return queued.map(({ id }) => id);
}

/** A phase that was refused a slot has no job any more. `orders` name those that are about to get one anyway. */
export async function offerFreeSlots(orgId: string, orders: Order[]): Promise<void> {
  const starting = orders.flatMap((order) => (order.type === "phase.start" ? [order.phaseId] : []));
  for (const id of await inOrganisation(orgId, (tx) => phasesToOffer(tx, orgId))) {
    if (!starting.includes(id)) void enqueuePhase("sessions", id);
  }
}
