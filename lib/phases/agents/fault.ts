import { adapters } from "@/lib/agents/adapters";
import { diagnose } from "@/lib/agents/symptoms";
import type { LaunchEnding, LaunchRecord } from "./ending";
import type { Fault } from "./remedies";

/** What a repair might mend about a launch that has ended. `resumed`: it was to continue a conversation. */
export function faultOf(record: LaunchRecord, ending: LaunchEnding, resumed: boolean): Fault | null {
  const refused = ending.type === "provider" && ending.cause === "refused";
  const failed = ending.type === "ours" || ending.type === "gave_up";
  // An answer may have been on its way before the CLI could be stopped.
  if (record.refusal && (failed || ending.type === "answered")) return record.refusal;
  if (!failed && !refused) return null;

  const progressed = record.resumeId !== null;
  const found = ownError(record);
  // The prompt alone is too long, and would be again.
  if (found?.cause === "full_context" && !resumed && !progressed) return null;
  // Claude Code blames the model for any 404, that of a wrong base URL too.
  if (found && (found.cause !== "unknown_model" || /model/i.test(ending.detail))) return found;
  if (resumed && !progressed) return { cause: refused ? "history_refused" : "lost_session" };
  return null;
}

function ownError({ vendor, final, stderr, requests }: LaunchRecord): Fault | null {
  const { symptoms } = adapters[vendor];
  const atEnd = final?.type === "failed" ? diagnose(symptoms, "ending", final.detail) : null;
  return atEnd ?? (requests === 0 ? diagnose(symptoms, "start", stderr) : null);
}
