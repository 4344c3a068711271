import { adapters } from "@/lib/agents/adapters";
import type { ProviderTrouble } from "@/lib/core/phase";
import { log } from "@/lib/platform/log";
import { CARRY_ON_PROMPT } from "./follow-ups";
import { launchAgent, type Launched } from "./launch-agent";
import type { Conversation, Question } from "./request";

/** A dropped connection is often a single event. One that keeps dropping is an outage, which the engine waits out. */
export const MAX_RETRIES = 2;

/** One conversation with one agent, over as many launches as it takes. */
export class Dialogue {
  private resumeId: string | null = null;
  /** The conversation as it was handed to us, while no launch has added to it. */
  private saved: Conversation | null;
  private readonly deadline: number;

  constructor(private readonly question: Question) {
    this.saved = question.resume?.conversation ?? null;
    this.deadline = Date.now() + question.wallTimeMs;
  }

  async restore(): Promise<void> {
    const { session, provider, signal } = this.question;
    if (this.saved?.vendor !== provider.vendor) return;
    try {
      await session.restoreHome(this.saved.blob);
      this.resumeId = this.saved.resumeId;
    } catch (error) {
      signal.throwIfAborted();
      log.warn({ err: error }, "A conversation could not be restored");
      await this.startAfresh();
    }
  }

  /** Sends `continuing` if there is a conversation to continue, and otherwise `afresh`, which must stand alone. */
  async say(prompts: { continuing: string; afresh: string }): Promise<Launched> {
    let { continuing } = prompts;
    let turnsUsed = 0;
    let retries = 0;

    for (;;) {
      const { resumeId, deadline } = this;
      const prompt = resumeId === null ? prompts.afresh : continuing;
      const launched = await launchAgent(this.question, { prompt, resumeId, turnsUsed, deadline });
      if (launched.resumeId !== null) {
        this.resumeId = launched.resumeId;
        this.saved = null;
        continuing = CARRY_ON_PROMPT;
        // The request that broke off was no turn.
        turnsUsed += Math.max(0, launched.requests - 1);
      }

      const { ending } = launched;
      if (ending.type === "provider" && isWorthRetrying(ending) && retries++ < MAX_RETRIES) {
        await this.notify(`A model request failed. Trying again (${retries} of ${MAX_RETRIES}). ${ending.detail}`);
      } else if (resumeId !== null && historyMayBeAtFault(launched)) {
        await this.startAfresh();
      } else {
        return launched;
      }
    }
  }

  async save(): Promise<Conversation | null> {
    if (this.resumeId === null || this.saved) return this.saved;
    const { session, provider } = this.question;
    const blob = await session.saveHome([...adapters[provider.vendor].conversationPaths]);
    return { vendor: provider.vendor, resumeId: this.resumeId, blob };
  }

  private async startAfresh(): Promise<void> {
    this.resumeId = null;
    this.saved = null;
    await this.notify("The earlier conversation could not be continued. Starting a new one, with the same files.");
  }

  private async notify(text: string): Promise<void> {
    await this.question.emit({ type: "notice", text });
  }
}

function isWorthRetrying({ cause, retryAt }: ProviderTrouble): boolean {
  return cause === "outage" && retryAt === null;
}

/** The CLI could not load it, it fills the context, or the provider refuses it, as after a change of key. */
function historyMayBeAtFault({ ending, resumeId }: Launched): boolean {
  if (resumeId !== null) return false;
  return (
    ending.type === "ours" || ending.type === "gave_up" || (ending.type === "provider" && ending.cause === "refused")
  );
}
