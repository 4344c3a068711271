import type { RunEvent } from "@/lib/contracts/events";
import { CLI_NAMES } from "@/lib/contracts/words";
import { shortCommit } from "@/lib/core/text";
import { type Line, linesIn, paint, type Style } from "../terminal/output";

const LABEL_WIDTH = 14;
const VERDICT_STYLES = { pass: "green", fail: "red", inconclusive: "yellow" } as const;

/** `label` says who speaks, where that is not the event's phase. */
interface Saying {
  text: string;
  style?: Style;
  label?: string;
}

/** Tells a run's events as lines. Each begins with the time and the speaker, so none can pass for another's. */
export function eventTeller(verbose: boolean): (event: RunEvent) => Line[] {
  const phases = new Map<string, string>();
  return (event) => {
    const phaseId = ("phaseId" in event && event.phaseId) || "";
    if (event.type === "phase.queued") phases.set(phaseId, [event.taskId, event.kind].filter(Boolean).join(" "));
    const saying = sayingOf(event, verbose);
    const speaker = saying?.label ?? phases.get(phaseId) ?? (event.type.startsWith("agent.") ? "agent" : "run");
    if (event.type === "phase.ended") phases.delete(phaseId);
    if (!saying) return [];

    const margin = paint("dim", `${new Date(event.at).toTimeString().slice(0, 8)} ${speaker.padEnd(LABEL_WIDTH)} `);
    const lines = linesIn(saying.text).filter((line) => line.trim());
    return lines.map((line) => [margin, saying.style ? paint(saying.style, line) : line]);
  };
}

function sayingOf(event: RunEvent, verbose: boolean): Saying | null {
  switch (event.type) {
    case "session.started":
      return { text: `${CLI_NAMES[event.vendor]} (${event.model}) starts as ${event.role}`, style: "dim" };
    case "agent.text":
      return { text: event.text };
    case "agent.tool.started":
      return { text: `${event.name} ${event.summary}`, style: "dim" };
    case "agent.tool.ended":
      return verbose ? { text: event.output, style: "dim" } : null;
    case "check.started":
      return { text: `${event.criterionId ?? event.kind}: ${event.command}`, style: "dim" };
    case "check.output":
      return verbose ? { text: event.text, style: "dim" } : null;
    case "check.ended":
      return {
        text: `${event.verdict} in ${(event.durationMs / 1000).toFixed(1)} s`,
        style: VERDICT_STYLES[event.verdict],
      };
    case "phase.ended":
      return { text: event.summary, style: "bold" };
    case "attempt.failed":
      return { label: event.taskId, text: `Attempt ${event.attempt} failed: ${event.summary}`, style: "red" };
    case "run.head":
      return { label: event.taskId, text: `The branch is at ${shortCommit(event.commit)}`, style: "green" };
    case "run.status":
      return { text: [event.status, event.reason].filter(Boolean).join(": "), style: "cyan" };
    case "decision":
      return event.by === "rule" && !verbose ? null : { label: event.by, text: event.summary };
    case "message":
      return { label: event.from === "lead" ? "lead says" : "person says", text: event.text };
    case "notice":
      return { text: event.text, style: "yellow" };
    default:
      return null;
  }
}
