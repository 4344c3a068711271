import type { SessionEvent } from "@/lib/contracts/events";
import { oneLine } from "@/lib/core/text";

const MAX_ENTRIES = 60;
const ENTRY_LENGTH = 400;

/** The last things that an agent said and did, from events that are already redacted. It costs no model call. */
export class Digest {
  private entries: { text: string; callId?: string }[];
  private saying = "";

  constructor(earlier: readonly string[] = []) {
    this.entries = earlier.map((text) => ({ text }));
  }

  add(event: SessionEvent): void {
    if (event.type === "agent.text") {
      this.saying = (this.saying + event.text).slice(0, 2 * ENTRY_LENGTH);
    } else if (event.type === "agent.tool.started") {
      this.finishSaying();
      this.keep(`${event.name}: ${event.summary}`, event.callId);
    } else if (event.type === "agent.tool.ended" && !event.ok) {
      const call = this.entries.find(({ callId }) => callId === event.callId);
      if (call) call.text += " (failed)";
    }
  }

  /** Oldest first. */
  lines(): string[] {
    this.finishSaying();
    return this.entries.map(({ text }) => text);
  }

  private finishSaying(): void {
    if (this.saying.trim() !== "") this.keep(`Said: ${this.saying}`);
    this.saying = "";
  }

  private keep(text: string, callId?: string): void {
    this.entries = [...this.entries.slice(1 - MAX_ENTRIES), { text: oneLine(text, ENTRY_LENGTH), callId }];
  }
}
