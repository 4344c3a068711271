import type { Symptom } from "../symptoms";

export const claudeSymptoms: Symptom[] = [
  // It reports no other kind of refusal, and words each by its tool.
  ["refusal", /^/, "permission_denied"],
  ["ending", /^There's an issue with the selected model/, "unknown_model"],
  ["ending", /^Prompt is too long/, "full_context"],
  ["ending", /^No conversation found with session ID/, "lost_session"],
];
