import type { Clarification } from "@/lib/contracts/answers/crew";
import type { CycleView, PeerFinding, PeerReview, ReviewTrigger, Seat } from "@/lib/contracts/crew";

export interface PeerReviews {
  /** They wait for the next cycle, and together make one. */
  triggers: ReviewTrigger[];
  /** The latest, oldest first. Only the last can be open. */
  cycles: Cycle[];
  /** All that the agents have been told, oldest first. */
  findings: PeerFinding[];
}

/** One round of freezing, reviewing and deciding. */
export interface Cycle extends Omit<CycleView, "startedAt" | "endedAt"> {
  /** Each agent's files as the reviewers read them. */
  commits: Partial<Record<Seat, string>>;
  startedAt: number;
  endedAt: number | null;
}

export interface PeerReviewSpecs {
  peer_review: { of: Seat[] };
  clarify: { suggestion: Clarification };
}

export interface PeerReviewResults {
  peer_review: Pick<PeerReview, "verdict" | "summary" | "findings">;
  clarify: Clarification;
}
