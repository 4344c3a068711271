import { adapters } from "@/lib/agents/adapters";
import { parseJson } from "@/lib/core/models/wire-json";
import { counted } from "@/lib/core/text";
import { type Gateway, type Meter, startGateway } from "@/lib/sessions/gateway";
import type { Question, Unanswered } from "./request";

/** A CLI that asks again at once cannot mend these. A refused request it may: Claude Code then sends a simpler one. */
const LASTING_CAUSES = ["rate_limit", "no_credit", "bad_key"];

/** One launch's gateway. */
export interface ModelLine extends Gateway {
  socketPath: string;
  /** Resolves, with the reason, if a time comes when no further request will be let through. */
  cut: Promise<Unanswered>;
  /** Those that went out to the provider. */
  requests(): number;
  /** Those of the agent's commands that failed although its CLI reports them as successes. */
  failedCommands(): number;
  /** Refuses the next request, so that the CLI saves its conversation and leaves by itself. */
  cutOff(why: Unanswered): void;
}

export async function openModelLine(question: Question, launchId: string, maxRequests: number): Promise<ModelLine> {
  const { session, provider, model, role, taskId, maxTurns, freezer } = question;
  const { failedCommands } = adapters[provider.vendor];
  let cutFor: (why: Unanswered) => void;
  const cut = new Promise<Unanswered>((resolve) => (cutFor = resolve));
  const ended = new AbortController();
  const failed = new Set<string>();
  let requests = 0;

  function cutOff(why: Unanswered): void {
    cutFor(why);
    ended.abort();
  }

  function cutForLastingTrouble(): boolean {
    const trouble = gateway.trouble();
    const lasting = trouble !== null && LASTING_CAUSES.includes(trouble.cause);
    if (lasting) cutFor({ type: "provider", ...trouble });
    return lasting;
  }

  const meter: Meter = {
    async authorise(estimate) {
      // A request that was sent just before a freeze waits with its sender.
      await freezer.untilThawed(ended.signal).catch(() => undefined);
      if (ended.signal.aborted || cutForLastingTrouble()) return { allowed: false, why: { type: "stopped" } };
      const answer = await question.meter.authorise(estimate);
      if (answer.allowed) requests++;
      return answer;
    },
    record(...charge) {
      cutForLastingTrouble();
      return question.meter.record(...charge);
    },
  };

  const socketPath = session.newSocketPath();
  const turnLimit: Unanswered = {
    type: "limit",
    detail: `The agent reached its limit of ${counted(maxTurns, "turn")}.`,
  };
  const gateway = await startGateway({
    socketPath,
    provider,
    model,
    attribution: { session: launchId, role, task: taskId },
    maxRequests,
    meter,
    clock: freezer,
    onRequest: (body) => failedCommands?.(parseJson(body)).forEach((command) => failed.add(command)),
    onRefusal: (refusal) => cutFor(refusal.type === "turn_limit" ? turnLimit : refusal),
  });
  return {
    ...gateway,
    socketPath,
    cut,
    cutOff,
    requests: () => requests,
    failedCommands: () => failed.size,
    close() {
      ended.abort();
      return gateway.close();
    },
  };
}
