import type { Symptom } from "../symptoms";

export const geminiSymptoms: Symptom[] = [
  ["refusal", /^Path not in workspace: Attempted path "(.*)" resolves outside/, "outside_workspace"],
  ["start", /^Error resuming session/m, "lost_session"],
  ["ending", /models\/\S+ is (?:not found|no longer available)/, "unknown_model"],
  ["ending", /exceeds the maximum number of tokens/, "full_context"],
];
