import type { AgentEvent } from "@/lib/agents/adapter";
import type { SessionEvent } from "@/lib/contracts/events";
import { excerpt, oneLine, storable, storableText } from "@/lib/core/text";
import { createRedactor, redact } from "@/lib/platform/redact";

const SUMMARY_LENGTH = 300;
export const EXCERPT_LENGTH = 3000;

/** Secrets are hidden before anything is cut, or the cut could leave half of one showing. */
export function presentable(text: string, secrets: readonly string[], limit = EXCERPT_LENGTH): string {
  return storableText(excerpt(redact(text, secrets), limit));
}

/** Turns one launch's events into what people may see. */
export interface Reporter {
  report(event: AgentEvent): SessionEvent[];
  /** What is still owed once the CLI has gone. */
  finish(): SessionEvent[];
  hasOpenCall(): boolean;
}

export function createReporter(launchId: string, secrets: readonly string[]): Reporter {
  const redactor = createRedactor(secrets);
  const openCalls = new Set<string>();
  const line = (text: string): string => oneLine(redact(text, secrets), SUMMARY_LENGTH);
  // Codex numbers its calls from zero in every launch.
  const callIdOf = (id: string): string => `${launchId}/${line(id)}`;
  let midLine = false;
  let halfCharacter = "";

  function say(text: string): SessionEvent[] {
    // A delta can end between the two halves of an emoji, and neither half can be stored alone.
    const joined = halfCharacter + text;
    halfCharacter = /[\uD800-\uDBFF]$/.exec(joined)?.[0] ?? "";
    const whole = joined.slice(0, joined.length - halfCharacter.length);
    if (whole === "") return [];
    midLine = !whole.endsWith("\n");
    return [{ type: "agent.text", text: whole }];
  }

  function finishSaying(): SessionEvent[] {
    const rest = redactor.flush();
    return say(rest !== "" || midLine ? `${rest}\n` : "");
  }

  function endCall(callId: string, ok: boolean, output: string): SessionEvent[] {
    if (!openCalls.delete(callId)) return [];
    return [{ type: "agent.tool.ended", callId, ok, output: presentable(output, secrets) }];
  }

  function translate(event: AgentEvent): SessionEvent[] {
    switch (event.type) {
      case "text":
        return say(redactor.push(event.text));
      case "tool.started": {
        const call = { callId: callIdOf(event.callId), name: line(event.name), summary: line(event.subject) };
        openCalls.add(call.callId);
        return [...finishSaying(), { type: "agent.tool.started", ...call }];
      }
      case "tool.ended":
        return endCall(callIdOf(event.callId), event.ok, event.output);
      case "answered":
      case "failed":
        return finishSaying();
      default:
        return [];
    }
  }

  return {
    report: (event) => storable(translate(event)),
    finish: () => [...openCalls].flatMap((callId) => endCall(callId, false, "The session ended before this call did.")),
    hasOpenCall: () => openCalls.size > 0,
  };
}
