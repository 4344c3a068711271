import { CLI_NAMES, type Vendor } from "@/lib/contracts/words";
import type { ProviderTrouble } from "@/lib/core/phase";
import type { Unanswered } from "./request";
import type { Seen } from "./supervise";

export type LaunchEnding = { type: "answered"; text: string } | Unanswered;

export interface LaunchRecord extends Seen {
  vendor: Vendor;
  requests: number;
  trouble: ProviderTrouble | null;
}

/** Judged by the gateway's record and the CLI's final event, never by what the model or a tool said. */
export function endingOf({ final, halt, trouble, requests, vendor, exitCode, stderr }: LaunchRecord): LaunchEnding {
  if (final?.type === "answered") return final;
  if (halt) return halt;
  if (trouble) return { type: "provider", ...trouble };

  // A request that failed although the provider did nothing wrong was too long, or its reply was of no use.
  if (final?.trouble === "work" || (final?.trouble === "request" && requests > 0)) {
    return { type: "gave_up", detail: `${CLI_NAMES[vendor]} gave up: ${final.detail}` };
  }

  const how = exitCode === null ? "had to be stopped" : `exited with code ${exitCode}`;
  return { type: "ours", detail: `${CLI_NAMES[vendor]} ${how}. ${final?.detail ?? ""}\n${stderr}`.trim() };
}
