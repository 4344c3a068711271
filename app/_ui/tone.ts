export type Tone = "neutral" | "accent" | "proven" | "person" | "failed";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-text-2",
  accent: "text-accent",
  proven: "text-proven",
  person: "text-person",
  failed: "text-failed",
};

export const TONE_SOFT: Record<Tone, string> = {
  neutral: "bg-hover text-text-2",
  accent: "bg-accent-soft text-accent",
  proven: "bg-proven-soft text-proven",
  person: "bg-person-soft text-person",
  failed: "bg-failed-soft text-failed",
};
