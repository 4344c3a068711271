import { adapters } from "@/lib/agents/adapters";
import type { SessionEvent } from "@/lib/contracts/events";
import { log } from "@/lib/platform/log";
import { Digest } from "./digest";
import { AFTER_TIMEOUT, afterOverrun, CARRY_ON_PROMPT, withHandover } from "./follow-ups";
import { launchAgent, type Launched } from "./launch-agent";
import { type Fault, type Remedy, remedyFor, type Setup } from "./remedies";
import type { Conversation, Question } from "./request";
import { type CallCounts, NO_CALLS, sumOfCalls } from "./tool-calls";

/** A dropped connection is often a single event. One that keeps dropping is an outage, which the engine waits out. */
export const MAX_RETRIES = 2;
export const MAX_REPAIRS = 3;

/** One conversation with one agent, over as many launches and repairs as it takes. */
export class Dialogue {
  /** Since the agent last began without any knowledge of what went before. */
  calls: CallCounts = NO_CALLS;
  /** The conversation that the next launch continues. */
  private resumeId: string | null = null;
  /** The last that a launch added to. It is saved even if a repair has left it, for its summary and as a sign of work. */
  private workedOn: string | null = null;
  private readonly handed: Conversation | null;
  private digest: Digest;
  /** What a new conversation is told of the one before it. */
  private summary: string[] = [];
  private setup: Setup;
  private repairs = 0;
  /** The repair that no launch has followed yet. */
  private pending: Remedy | null = null;
  private note = "";
  private readonly deadline: number;

  constructor(private readonly question: Question) {
    const { resume, model, meter, spareModels = [], freezer, wallTimeMs } = question;
    this.handed = resume?.conversation ?? null;
    this.digest = new Digest(this.handed?.summary);
    this.setup = { model, meter, spareModels, corrections: { directories: [], allowTools: false } };
    this.deadline = freezer.now() + wallTimeMs;
  }

  async restore(): Promise<void> {
    const { session, provider, signal } = this.question;
    if (this.handed?.vendor !== provider.vendor) return void (this.summary = this.digest.lines());
    try {
      await session.restoreHome(this.handed.blob);
      this.resumeId = this.handed.resumeId;
    } catch (error) {
      signal.throwIfAborted();
      log.warn({ err: error }, "A conversation could not be restored");
      await this.repair({ cause: "lost_session" });
    }
  }

  /** Sends `continuing` if there is a conversation to continue, and otherwise `afresh`, which must stand alone. */
  async say(prompts: { continuing: string; afresh: string }): Promise<Launched> {
    let { continuing } = prompts;
    let turnsUsed = 0;
    let retries = 0;
    let overruns = 0;

    for (;;) {
      const prompt = this.resumeId === null ? withHandover(prompts.afresh, this.summary, this.note) : continuing;
      const launched = await this.launch(prompt, turnsUsed);
      if (launched.resumeId !== null) {
        continuing = CARRY_ON_PROMPT;
        // The request that broke off was no turn.
        turnsUsed += Math.max(0, launched.requests - 1);
      }

      const { ending, fault, timeout, overrun } = launched;
      const dropped = ending.type === "provider" && ending.cause === "outage" && ending.retryAt === null;
      if (dropped && retries++ < MAX_RETRIES) {
        await this.notify(`A model request failed. Trying again (${retries} of ${MAX_RETRIES}). ${ending.detail}`);
      } else if (fault && (await this.repair(fault))) {
        continuing = this.note || continuing;
      } else if (overrun && overruns++ < MAX_RETRIES) {
        await this.notify(`${overrun} The agent is told, and goes on.`);
        continuing = afterOverrun(overrun);
      } else if (timeout) {
        await this.notify(AFTER_TIMEOUT[timeout].notice);
        continuing = AFTER_TIMEOUT[timeout].prompt ?? continuing;
      } else {
        return launched;
      }
    }
  }

  /** Corrects the next launch. Returns false if there is no remedy, or no repair is left. */
  async repair(fault: Fault): Promise<boolean> {
    const remedy = this.remedyFor(fault);
    if (!remedy) return false;

    this.repairs += 1;
    await this.notify(`Repair ${this.repairs} of ${MAX_REPAIRS}. ${remedy.account}`);
    await remedy.mend?.(this.question.session);
    this.setup = { ...this.setup, ...remedy.setup };
    this.pending = remedy;
    this.note = remedy.note;
    if (remedy.conversation === "dropped") {
      this.digest = new Digest();
      this.calls = NO_CALLS;
      this.workedOn = null;
    }
    if (remedy.conversation !== "continued") {
      this.resumeId = null;
      this.summary = this.digest.lines();
    }
    return true;
  }

  async save(): Promise<Conversation | null> {
    if (this.workedOn === null) return this.handed;
    const { session, provider } = this.question;
    const blob = await session.saveHome([...adapters[provider.vendor].conversationPaths]);
    return { vendor: provider.vendor, resumeId: this.workedOn, blob, summary: this.digest.lines() };
  }

  private async launch(prompt: string, turnsUsed: number): Promise<Launched> {
    const { question, resumeId, deadline, setup } = this;
    const repair = this.pending?.account ?? null;
    this.pending = null;
    const emit = (event: SessionEvent): void | Promise<void> => {
      this.digest.add(event);
      return question.emit(event);
    };
    const canRepair = (fault: Fault): boolean => this.remedyFor(fault) !== null;

    const launched = await launchAgent(
      { ...question, model: setup.model, meter: setup.meter, emit },
      { prompt, resumeId, turnsUsed, deadline, corrections: setup.corrections, repair, canRepair },
    );
    this.calls = sumOfCalls(this.calls, launched.calls);
    if (launched.resumeId !== null) {
      this.resumeId = launched.resumeId;
      this.workedOn = launched.resumeId;
    }
    return launched;
  }

  private remedyFor(fault: Fault): Remedy | null {
    return this.repairs < MAX_REPAIRS ? remedyFor(this.question, this.setup, fault) : null;
  }

  private async notify(text: string): Promise<void> {
    await this.question.emit({ type: "notice", text });
  }
}
