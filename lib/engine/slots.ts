import type { PhaseKind } from "@/lib/contracts/words";
import type { Order } from "@/lib/core/step";
import { config } from "@/lib/platform/config";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { enqueuePhase, type Lane } from "@/lib/platform/queue";

/**
 * What takes no slot. The lead must answer while builds fill every one, and so must peer reviewers, whom frozen builds
 * wait for; they have a lane of their own, so as not to hold up the chat. The others start no session.
 */
export const SLOTLESS_LANES: Record<string, Lane> = {
  lead: "prompt",
  clarify: "prompt",
  peer_review: "reviews",
  combine: "prompt",
  apply: "prompt",
  merge: "prompt",
  deliver: "prompt",
} satisfies Partial<Record<PhaseKind, Lane>>;

const TAKES_A_SLOT = { runId: { not: null }, kind: { notIn: Object.keys(SLOTLESS_LANES) } };
const WAITS_FOR_A_SLOT = { ...TAKES_A_SLOT, state: "live", frozen: false, leaseToken: null };
const SLOT_FIELDS = { id: true, kind: true, attemptId: true } as const;

interface SlotTaker {
  id: string;
  kind: string;
  attemptId: string | null;
}

export function laneOf(kind: string): Lane {
  return SLOTLESS_LANES[kind] ?? "sessions";
}

/** A queued phase that is told to stop or to freeze is only taken to be handed back, which must not wait for a slot. */
export function laneOfQueued({ kind, state, frozen }: { kind: string; state: string; frozen: boolean }): Lane {
  return state === "live" && !frozen ? laneOf(kind) : "prompt";
}

/** The agents of one crew share a slot. */
function slotOf({ id, kind, attemptId }: SlotTaker): string {
  return (kind === "crew" && attemptId) || id;
}

export async function takenSlots(tx: Transaction, orgId: string): Promise<Set<string>> {
  const running = await tx.phase.findMany({
    where: { orgId, ...TAKES_A_SLOT, state: { in: ["live", "stopping"] }, leaseToken: { not: null } },
    select: SLOT_FIELDS,
  });
  return new Set(running.map(slotOf));
}

export function countQueued(tx: Transaction, orgId: string): Promise<number> {
  return tx.phase.count({ where: { orgId, ...WAITS_FOR_A_SLOT } });
}

function fits(taken: Set<string>, phase: SlotTaker): boolean {
  return taken.has(slotOf(phase)) || taken.size < config().organisationSessions;
}

export async function hasSlotFor(tx: Transaction, orgId: string, phase: SlotTaker): Promise<boolean> {
  return fits(await takenSlots(tx, orgId), phase);
}

/** The organisation's oldest queued phases, as many as it has slots for. */
export async function phasesToOffer(tx: Transaction, orgId: string): Promise<string[]> {
  const taken = await takenSlots(tx, orgId);
  const queued = await tx.phase.findMany({
    where: { orgId, ...WAITS_FOR_A_SLOT },
    orderBy: { queuedAt: "asc" },
    select: SLOT_FIELDS,
  });
  const offered: string[] = [];
  for (const phase of queued) {
    if (!fits(taken, phase)) continue;
    taken.add(slotOf(phase));
    offered.push(phase.id);
  }
  return offered;
}

/** A phase that was refused a slot has no job any more. `orders` name those that are about to get one anyway. */
export async function offerFreeSlots(orgId: string, orders: Order[]): Promise<void> {
  const starting = orders.flatMap((order) => (order.type === "phase.start" ? [order.phaseId] : []));
  for (const id of await inOrganisation(orgId, (tx) => phasesToOffer(tx, orgId))) {
    if (!starting.includes(id)) void enqueuePhase("sessions", id);
  }
}
