import { ordersChannel } from "@/lib/engine/apply-input";
import { LEASE_SECONDS, type PhaseLease, renewLease } from "@/lib/engine/leases";
import { backOffMs } from "@/lib/platform/back-off";
import { onWake } from "@/lib/platform/redis";
import { repeatedWarning } from "@/lib/platform/repeated-warning";

const RENEWAL_MS = (LEASE_SECONDS * 1000) / 3;

const warnOfRenewal = repeatedWarning("A lease could not be renewed");

/** Tells `listener` at once whether the phase is to be frozen, and again at each change, until it unsubscribes. */
export type OnFreeze = (listener: (frozen: boolean) => void) => () => void;

export interface KeptLease {
  /** Aborted on an order to stop, on losing the lease, and when the worker drains. */
  stop: AbortController;
  onFreeze: OnFreeze;
  release(): void;
}

/** Renews the lease, and reads the phase's orders then and on a wake-up. */
export function keepLease(lease: PhaseLease, drain: AbortSignal): KeptLease {
  const stop = new AbortController();
  const abort = () => stop.abort();
  const listeners = new Set<(frozen: boolean) => void>();
  let frozen = false;
  let renewals = 0;
  let failures = 0;
  let retry: NodeJS.Timeout | undefined;
  let released = false;

  async function readOrder(): Promise<void> {
    const renewal = ++renewals;
    const order = await renewLease(lease);
    failures = 0;
    if (order === "stop" || order === "stale") return abort();
    // Answers can overtake each other, and only the latest counts.
    if (renewal !== renewals || frozen === (order === "freeze")) return;
    frozen = !frozen;
    for (const listener of listeners) listener(frozen);
  }

  function renew(): void {
    readOrder().catch((error: unknown) => {
      warnOfRenewal(error);
      // After an outage, the sweeper waits no longer for a renewal than the longest of these delays.
      clearTimeout(retry);
      if (!released) retry = setTimeout(renew, backOffMs(++failures));
    });
  }

  const timer = setInterval(renew, RENEWAL_MS);
  const stopListening = onWake(ordersChannel(lease.phaseId), renew);
  drain.addEventListener("abort", abort);
  if (drain.aborted) abort();

  return {
    stop,
    onFreeze(listener) {
      listeners.add(listener);
      listener(frozen);
      // The order may have been given before any worker listened.
      renew();
      return () => void listeners.delete(listener);
    },
    release() {
      released = true;
      clearInterval(timer);
      clearTimeout(retry);
      stopListening();
      drain.removeEventListener("abort", abort);
    },
  };
}
