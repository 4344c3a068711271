import type { Progress } from "@/app/_ui/marks";
import type { Tone } from "@/app/_ui/tone";
import type { ManifestView, PartView } from "@/lib/contracts/parts";
import { partsListed } from "@/lib/core/parts/manifest";

interface PartWords {
  label: string;
  tone: Tone;
  mark: Progress;
}

const STATUSES: Record<PartView["status"], PartWords> = {
  pending: { label: "Not begun", tone: "neutral", mark: "pending" },
  active: { label: "Running", tone: "accent", mark: "live" },
  stuck: { label: "Stuck", tone: "person", mark: "waiting" },
  queued: { label: "Waits for its turn", tone: "neutral", mark: "paused" },
  finished: { label: "To be joined", tone: "accent", mark: "live" },
  verified: { label: "Verified", tone: "proven", mark: "done" },
  unverified: { label: "Accepted as unverified", tone: "neutral", mark: "done" },
  stopped: { label: "Not delivered", tone: "neutral", mark: "stopped" },
  left_out: { label: "Left out", tone: "neutral", mark: "stopped" },
};

export const ORIGINS: Record<ManifestView["origin"], string> = {
  split: "The brief was split at its headings.",
  grouped: "The brief’s sections were grouped into parts.",
  decomposed: "The brief is complex, so it was decomposed into simpler ones.",
};

export function partWords({ status, progress, heldBackBy }: PartView): PartWords {
  if (heldBackBy.length > 0)
    return { label: `Held back by ${partsListed(heldBackBy)}`, tone: "neutral", mark: "paused" };
  if (status !== "active") return STATUSES[status];
  if (progress?.status === "waiting") return { label: "Needs an answer", tone: "person", mark: "waiting" };
  return progress?.status === "paused" ? { label: "Paused", tone: "neutral", mark: "paused" } : STATUSES.active;
}
