import type { Symptom } from "../symptoms";

export const FULL_CONTEXT = /^Codex ran out of room in the model's context window/;

export const codexSymptoms: Symptom[] = [
  ["start", /^Not inside a trusted directory/m, "untrusted_directory"],
  ["start", /no rollout found for thread id/, "lost_session"],
  ["ending", /model_not_found|\bmodel\b.*(?:does not exist|not found)/i, "unknown_model"],
  ["ending", FULL_CONTEXT, "full_context"],
  // The provider's own words, which it passes on when the error has no code.
  ["ending", /exceeds the context window|maximum context length/, "full_context"],
];
