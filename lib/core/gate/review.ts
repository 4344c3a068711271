import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import { attemptOf, taskOf } from "../lookup";
import type { Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { failAttempt } from "../recovery/ladder";
import type { Attempt } from "../state";
import type { Step } from "../step";
import { candidateOf } from "./candidate";
import { findingsOf, reviewPasses } from "./review-verdict";

export function startReview(step: Step, attempt: Attempt): void {
  attempt.step = "review";
  const tier = taskOf(step, attempt).complexity === "complex" ? "strong" : "standard";
  startPhase(
    step,
    "review",
    { candidate: candidateOf(attempt).commit },
    { attempt, agent: { role: "reviewer", tier } },
  );
}

export function onReviewed(step: Step, phase: Phase<"review">, review: ReviewAnswer): void {
  const attempt = attemptOf(step, phase);
  attempt.securityConcerns.push(...review.security_concerns);
  if (weighReview(step, phase, review)) attempt.step = "reviewed";
}

/** Ends the phase, and the attempt too if the review rejects it. Returns whether it passed. */
export function weighReview(step: Step, phase: Phase<"review" | "security">, review: ReviewAnswer): boolean {
  const attempt = attemptOf(step, phase);
  const source = phase.kind;
  const passes = reviewPasses(
    review,
    taskOf(step, attempt).failures.some((failure) => failure.source === source),
  );

  phase.score = review.score;
  const notes = review.notes_on_old_lines ?? [];
  for (const note of notes)
    step.events.push({ type: "notice", phaseId: phase.id, text: `Noted, on lines that were reviewed before: ${note}` });
  endPhase(step, phase, passes ? "passed" : "failed", review.critical_issues[0] ?? review.summary);
  if (!passes) {
    const reviewer = source === "review" ? "reviewer" : "security reviewer";
    failAttempt(step, attempt, {
      source,
      summary: `Rejected by the ${reviewer} with ${review.score} of 5`,
      findings: findingsOf(review),
    });
  }
  return passes;
}
