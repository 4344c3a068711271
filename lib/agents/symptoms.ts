export type Cause =
  "outside_workspace" | "untrusted_directory" | "permission_denied" | "unknown_model" | "full_context" | "lost_session";

/**
 * Only places where the CLI speaks for itself, so that neither a model nor a command can fake an error. `refusal`: it
 * would not carry out a tool call. `ending`: its final event. `start`: its stderr, before it has asked the model.
 */
export type Source = "refusal" | "ending" | "start";

/** A row of a CLI's table. The pattern's first group, if it has one, is the path that the error is about. */
export type Symptom = readonly [Source, RegExp, Cause];

interface Diagnosis {
  cause: Cause;
  path?: string;
}

export function diagnose(symptoms: readonly Symptom[], source: Source, error: string): Diagnosis | null {
  for (const [from, pattern, cause] of symptoms) {
    const match = from === source && pattern.exec(error);
    if (match) return { cause, path: match[1] };
  }
  return null;
}
