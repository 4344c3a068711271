import type { Tone } from "@/app/_ui/tone";
import {
  type CrewView,
  type CycleView,
  type PeerDecision,
  type PeerVerdict,
  type ReviewTrigger,
  SEAT_NAMES,
  type SignalName,
} from "@/lib/contracts/crew";

export const SIGNAL_NAMES: Record<SignalName, string> = {
  progress: "Progress",
  step_done: "Step done",
  blocker: "Blocker",
  request_review: "Asks for a review",
  complete: "Complete",
};

export const PEER_VERDICTS: Record<PeerVerdict, string> = {
  approved: "Approved",
  concerns: "Concerns",
  blocker: "Blocker",
};

export const DECISIONS: Record<PeerDecision, { name: string; tone: Tone; meaning: string }> = {
  continue: { name: "Continue", tone: "neutral", meaning: "The reviewers approve." },
  warn: { name: "Warn", tone: "neutral", meaning: "One reviewer has concerns, which go to the agent." },
  pause: { name: "Pause", tone: "neutral", meaning: "Several reviewers have concerns, so the lead clarifies." },
  stop: { name: "Stop", tone: "person", meaning: "A reviewer found a blocker, so people are asked." },
  unread: { name: "Not approved", tone: "failed", meaning: "Some of the work got no usable review." },
};

export const CYCLE_STAGES: Record<Exclude<CycleView["stage"], "ended">, string> = {
  freezing: "Freezing",
  reviewing: "Reviewing",
  clarifying: "The lead is clarifying",
  asking: "Waits for people",
};

export const BEFORE_LANES: Partial<Record<CrewView["stage"], string>> = {
  preflight: "The preflight comes first: which vendors have a key, and a CLI that starts.",
  breakdown: "The agents begin once the task is divided between them.",
};

export function causeWords({ cause, seat, text }: ReviewTrigger): string {
  const who = seat ? SEAT_NAMES[seat] : "";
  return {
    step_done: `${who} finished a step.`,
    blocker: `${who} is blocked.`,
    request_review: `${who} asked for it.`,
    complete: "Every agent is complete.",
    time: "There had been none for 15 minutes.",
    person: `${text} asked for it.`,
  }[cause];
}
