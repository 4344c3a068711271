import { modelsInTurn, type ResolvedModel } from "@/lib/core/models";
import type { Interruption, Outcome, ProviderTrouble, Snapshot } from "@/lib/core/phase";
import type { PhaseAgent } from "@/lib/core/phases/agent";
import { isOpen } from "@/lib/core/recovery/breaker";
import { authoriseRequest, recordRequest, type Spender } from "@/lib/engine/spending";
import { pinObject } from "@/lib/git/pins";
import type { Meter } from "@/lib/sessions/gateway";
import type { Session } from "@/lib/sessions/session";
import { askAgent } from "./agents/ask-agent";
import { Freezer } from "./agents/freezer";
import type { AgentReply, AgentRequest, MeteredModel } from "./agents/request";
import { type KeyWatch, UNWATCHED, watchKey } from "./key-watch";
import { openProvider } from "./provider";
import { recordLaunches } from "./record-launches";
import { type Checkout, inSession, type Work } from "./work";

export interface Question<Answer> extends Pick<
  AgentRequest<Answer>,
  "prompt" | "schema" | "outputSchema" | "validate" | "maxTurns" | "approves" | "launch" | "onRunning"
> {
  minutes: number;
  /** How often an unusable answer goes back with its errors. */
  reasks?: number;
  /** What a conversation that was interrupted is told. */
  continuation?: string;
  /** Called once the agent has really stopped for a freeze of its phase, and once it has gone on. */
  onFrozen?: (frozen: boolean) => void | Promise<void>;
}

const CONTINUATION =
  "Your session was interrupted. Go on from where you stopped, and end with the JSON object that was asked for.";

/** Puts a question to the phase's agent, in `session`, continuing the phase's conversation if it has one. */
export async function consult<Answer>(
  work: Work,
  session: Session,
  question: Question<Answer>,
): Promise<AgentReply<Answer>> {
  const { phase, lease, project, state } = work;
  if (!phase.agent) throw new Error(`The phase ${phase.id} has no agent.`);
  const key = project.demo ? UNWATCHED : await watchKey(lease.orgId, phase.agent.vendor);
  if (key.breaker && isOpen(key.breaker, { run: state.run, now: Date.now() })) return unasked(key.breaker);

  const reply = await ask(work, { session, agent: phase.agent, key }, question);
  await key.report(reply.ending);
  return reply;
}

function unasked<Answer>({ cause, vendor, detail, retryAt }: ProviderTrouble): AgentReply<Answer> {
  const ending = { type: "provider", cause, vendor, detail, retryAt } as const;
  return { ending, saveConversation: () => Promise.resolve(null) };
}

async function ask<Answer>(
  work: Work,
  { session, agent, key }: { session: Session; agent: PhaseAgent; key: KeyWatch },
  { minutes, reasks = 2, continuation = CONTINUATION, onFrozen, ...asked }: Question<Answer>,
): Promise<AgentReply<Answer>> {
  const { phase, lease, signal, emit, state, project } = work;
  const { role, duty, vendor, tier } = agent;
  const provider = await openProvider(work, vendor);
  if (typeof provider === "string") return unasked({ cause: "bad_key", vendor, detail: provider, retryAt: null });

  const metered = (model: ResolvedModel): MeteredModel => ({
    model: model.model,
    meter: key.watching(meterFor(work, { lease, role, model: { ...model, vendor }, billed: !project.demo })),
  });
  const [model, ...spareModels] = modelsInTurn(vendor, { ...state.settings, tier }, provider.models);
  const conversation = phase.snapshot?.conversation;
  const freezer = new Freezer(onFrozen);
  const stopListening = work.onFreeze((frozen) => void freezer.set(frozen));
  try {
    return await askAgent({
      // A judge that is not told which of its answers approve is taken to approve with each.
      approves: duty === "judges" ? () => true : undefined,
      ...asked,
      ...metered(model),
      ...recordLaunches(lease, agent),
      spareModels: spareModels.map(metered),
      session,
      role,
      taskId: phase.taskId,
      provider,
      resume: conversation ? { conversation, prompt: continuation } : null,
      reasks,
      wallTimeMs: minutes * 60_000,
      signal,
      emit,
      freezer,
    });
  } finally {
    stopListening();
    await Promise.all([freezer.settled(), provider.close()]);
  }
}

function meterFor({ emit }: Work, spender: Spender): Meter {
  return {
    authorise: (estimate) => authoriseRequest(spender, estimate),
    async record(requestId, usage, estimated) {
      const { tokens, usd } = await recordRequest(spender, requestId, usage, estimated);
      await emit({ type: "usage", tokens, usd });
    },
  };
}

export async function keepConversation(
  { repository, lease, phase }: Work,
  reply: AgentReply<unknown>,
): Promise<Snapshot["conversation"]> {
  const conversation = await reply.saveConversation();
  if (conversation) await pinObject(repository, lease.runId, conversation.blob);
  return conversation ?? phase.snapshot?.conversation ?? null;
}

export function interrupted(
  interruption: Interruption,
  snapshot: Snapshot | null = null,
): Extract<Outcome, { type: "interrupted" }> {
  return { type: "interrupted", interruption, snapshot };
}

/** A whole session for a role whose answer is all that it leaves. */
export function askForAnswer<Answer>(
  work: Work,
  checkout: Checkout,
  question: Question<Answer>,
): Promise<{ type: "finished"; result: Answer } | Extract<Outcome, { type: "interrupted" }>> {
  return inSession(work, checkout, async (session) => {
    const reply = await consult(work, session, question);
    const { ending } = reply;
    switch (ending.type) {
      case "answered":
        return { type: "finished", result: ending.answer };
      case "limit":
      case "gave_up":
      case "unreadable":
        return interrupted({ type: "unreadable", detail: ending.detail });
      case "ours":
        return interrupted(ending);
      default:
        return interrupted(ending, { commit: null, conversation: await keepConversation(work, reply) });
    }
  });
}
