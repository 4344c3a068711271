import { resolveModel } from "@/lib/core/models";
import type { Interruption, Outcome, Snapshot } from "@/lib/core/phase";
import { recordAnswer, recordLaunch } from "@/lib/engine/assignment";
import { authoriseRequest, recordRequest, type Spender } from "@/lib/engine/spending";
import { pinObject } from "@/lib/git/pins";
import type { Meter } from "@/lib/sessions/gateway";
import type { Session } from "@/lib/sessions/session";
import { askAgent } from "./agents/ask-agent";
import type { AgentReply, AgentRequest } from "./agents/request";
import { openProvider } from "./provider";
import { type Checkout, inSession, type Work } from "./work";

export interface Question<Answer> extends Pick<
  AgentRequest<Answer>,
  "prompt" | "schema" | "outputSchema" | "validate" | "maxTurns"
> {
  minutes: number;
  /** How often an unusable answer goes back with its errors. */
  reasks?: number;
  /** What a conversation that was interrupted is told. */
  continuation?: string;
}

const CONTINUATION =
  "Your session was interrupted. Go on from where you stopped, and end with the JSON object that was asked for.";

/** Puts a question to the phase's agent, in `session`, continuing the phase's conversation if it has one. */
export async function consult<Answer>(
  work: Work,
  session: Session,
  question: Question<Answer>,
): Promise<AgentReply<Answer>> {
  const { phase, lease, signal, emit } = work;
  if (!phase.agent) throw new Error(`The phase ${phase.id} has no agent.`);
  const { role, vendor, tier } = phase.agent;
  const provider = await openProvider(work, vendor);
  if (typeof provider === "string") {
    const ending = { type: "provider", cause: "bad_key", vendor, detail: provider, retryAt: null } as const;
    return { ending, saveConversation: () => Promise.resolve(null) };
  }

  const model = { ...resolveModel(vendor, tier, provider.models), vendor };
  const { minutes, reasks = 2, continuation = CONTINUATION, ...asked } = question;
  const conversation = phase.snapshot?.conversation;
  try {
    return await askAgent({
      ...asked,
      session,
      role,
      taskId: phase.taskId,
      provider,
      model: model.model,
      resume: conversation ? { conversation, prompt: continuation } : null,
      reasks,
      wallTimeMs: minutes * 60_000,
      signal,
      emit,
      meter: meterFor(work, { lease, role, model, billed: !work.project.demo }),
      onLaunch: (launch) => recordLaunch(lease, { ...launch, role, vendor, model: model.model }),
      onAnswer: (launch) => recordAnswer(lease, launch),
    });
  } finally {
    await provider.close();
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
