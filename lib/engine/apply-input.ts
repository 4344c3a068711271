import { decide, type Transition } from "@/lib/core/decide";
import type { Command, Input } from "@/lib/core/input";
import { storable } from "@/lib/core/text";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { enqueuePhase } from "@/lib/platform/queue";
import { wake } from "@/lib/platform/redis";
import { announceEvents } from "./events/announce";
import { lettersIn, takeLetter } from "./parts/letters";
import { publishBranch } from "./publish-branch";
import { laneOf, offerFreeSlots } from "./slots";
import { loadRun, lockRun } from "./store/load-state";
import { saveTransition } from "./store/save-transition";

export const ordersChannel = (phaseId: string): string => `orders:${phaseId}`;

/** The command has taken effect when this resolves. */
export async function applyInput(orgId: string, runId: string, command: Command): Promise<void> {
  await applyOnce(orgId, runId, () => Promise.resolve(command));
}

/**
 * The only way in which a run changes: one transaction locks it, decides and writes. `take` runs under that lock, and
 * uses up whatever entitles it to the input (a lease, a timer), or returns null when that is gone. Returns whether
 * there was an input.
 */
export async function applyOnce(
  orgId: string,
  runId: string,
  take: (tx: Transaction) => Promise<Input | null>,
): Promise<boolean> {
  const transition = await inOrganisation(orgId, async (tx) => {
    const now = await lockRun(tx, runId);
    const input = await take(tx);
    return input && decideAndSave(tx, runId, input, now);
  });
  if (transition) await carryOutOrders(orgId, runId, transition);
  return transition !== null;
}

export async function decideAndSave(tx: Transaction, runId: string, input: Input, now: number): Promise<Transition> {
  const loaded = await loadRun(tx, runId);
  const transition = decide(loaded.state, storable(input), now);
  await saveTransition(tx, loaded, transition, now);
  return transition;
}

/** A parent and its children never share a transaction: each letter is a decision of the run that it is for. */
export async function deliverLetters(orgId: string, runId: string): Promise<void> {
  for (;;) {
    const transition = await inOrganisation(orgId, async (tx) => {
      const input = await takeLetter(tx, runId);
      return input && decideAndSave(tx, runId, input, await lockRun(tx, runId));
    });
    if (!transition) return;
    await carryOutOrders(orgId, runId, transition);
  }
}

/** After the commit. It only saves time: whatever is lost here, the sweeper or a lease's renewal makes up for. */
export async function carryOutOrders(orgId: string, runId: string, { orders, events }: Transition): Promise<void> {
  announceEvents(runId);
  // First, since the next phase need not wait for the rest.
  for (const order of orders) {
    if (order.type === "phase.start") void enqueuePhase(laneOf(order.kind), order.phaseId);
    if (order.type === "phase.thaw") wake(ordersChannel(order.phaseId));
    if (order.type !== "phase.stop" && order.type !== "phase.freeze") continue;
    wake(ordersChannel(order.phaseId));
    // If no worker has the phase yet, one must take it to hand it back.
    void enqueuePhase("prompt", order.phaseId);
  }

  try {
    if (orders.some(({ type }) => type === "branch.move")) await publishBranch(orgId, runId);
    if (events.some(({ type }) => type === "phase.ended" || type === "phase.held")) await offerFreeSlots(orgId, orders);
    for (const to of new Set(lettersIn(orders).map((order) => order.to))) await deliverLetters(orgId, to);
  } catch (error) {
    log.warn({ err: error, runId }, "An order is left to the sweeper");
  }
}
