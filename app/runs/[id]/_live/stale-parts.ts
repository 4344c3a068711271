import type { RunEvent } from "@/lib/contracts/events";

export type RunPart = "view" | "history" | "proof" | "comments";

/** What has to be read again after an event. What a session prints changes none of them. */
export function staleParts(event: RunEvent): RunPart[] {
  switch (event.type) {
    case "agent.text":
    case "agent.tool.started":
    case "agent.tool.ended":
    case "check.started":
    case "check.output":
    case "check.ended":
      return [];
    case "comments":
      return ["comments"];
    case "phase.ended":
    case "parts":
    case "checkpoint.closed":
      return ["view", "history", "proof"];
    default:
      return ["view", "history"];
  }
}
