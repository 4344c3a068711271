import type { Vendor } from "@/lib/contracts/words";
import type { Breaker } from "@/lib/core/phase";
import { putsVendorOut } from "@/lib/core/recovery/breaker";
import { closeBreaker, openBreaker, readBreaker } from "@/lib/engine/breakers";
import { log } from "@/lib/platform/log";
import type { Meter } from "@/lib/sessions/gateway";
import type { AgentReply } from "./agents/request";

/** Tells a key's breaker, which all workers share, how one session fares with it. */
export interface KeyWatch {
  /** As it was when the session began. */
  breaker: Breaker | null;
  /** Closes the breaker at the first request that the model answers. */
  watching(meter: Meter): Meter;
  /** Opens the breaker if the session ended because the vendor is out. Never rejects. */
  report(ending: AgentReply<unknown>["ending"]): Promise<void>;
}

export const UNWATCHED: KeyWatch = { breaker: null, watching: (meter) => meter, report: () => Promise.resolve() };

/** Call it before the key is loaded: what is learnt is then never held against a newer key. */
export async function watchKey(orgId: string, vendor: Vendor): Promise<KeyWatch> {
  const stored = await readBreaker(orgId, vendor);
  if (!stored) return UNWATCHED;
  const { key, breaker } = stored;
  const warn = (error: unknown): void => log.warn({ err: error, orgId, vendor }, "A breaker could not be written");
  let closed = breaker === null;

  return {
    breaker,
    watching: (meter) => ({
      ...meter,
      async record(requestId, usage, estimated) {
        await meter.record(requestId, usage, estimated);
        if (closed || estimated || usage.output === 0) return;
        closed = true;
        await closeBreaker(key).catch(warn);
      },
    }),
    async report(ending) {
      if (ending.type === "provider" && putsVendorOut(ending)) await openBreaker(key, ending).catch(warn);
    },
  };
}
