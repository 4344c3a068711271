import type { TokenUsage } from "@/lib/core/models";
import { log } from "@/lib/platform/log";
import type { Charge } from "./tally";
import type { Authorisation, GatewayOptions, GatewayRefusal } from "./types";

const REASONS: Record<GatewayRefusal["type"], string> = {
  budget: "The budget is used up.",
  stopped: "This session has been stopped.",
  turn_limit: "This session has reached its turn limit.",
};

interface Allowance {
  ask(estimate: TokenUsage): Promise<{ requestId: string } | { reason: string }>;
  /** Never rejects. */
  settle(requestId: string, charge: Charge): Promise<void>;
}

/** What one launch may still ask of the model: its turn limit, and whatever the meter allows. */
export function createAllowance({ meter, maxRequests, onRefusal, attribution }: GatewayOptions): Allowance {
  let requests = 0;
  let refusal: GatewayRefusal | undefined;
  let recorded: Promise<unknown> = Promise.resolve();

  function refuseFromNowOn(why: GatewayRefusal): { reason: string } {
    if (!refusal) onRefusal(why);
    refusal ??= why;
    return { reason: REASONS[refusal.type] };
  }

  async function authorise(estimate: TokenUsage): Promise<Authorisation> {
    // The budget must know what the last request really cost.
    await recorded;
    try {
      return await meter.authorise(estimate);
    } catch (error) {
      log.warn({ err: error, ...attribution }, "A model request could not be authorised");
      return { allowed: false, why: { type: "stopped" } };
    }
  }

  return {
    async ask(estimate) {
      if (refusal) return refuseFromNowOn(refusal);
      if (++requests > maxRequests) return refuseFromNowOn({ type: "turn_limit" });
      const answer = await authorise(estimate);
      return answer.allowed ? { requestId: answer.requestId } : refuseFromNowOn(answer.why);
    },

    async settle(requestId, { usage, estimated }) {
      const recording = meter.record(requestId, usage, estimated).catch((error: unknown) => {
        log.warn(
          { err: error, ...attribution, usage },
          "A model request's usage was not recorded; its estimate stands",
        );
      });
      recorded = Promise.all([recorded, recording]);
      await recording;
    },
  };
}
