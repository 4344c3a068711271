import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";

const PASSING_SCORE = 3;

/** `isSecond`: an earlier review of this task had findings, which this reviewer was shown. */
export function reviewPasses(review: ReviewAnswer, isSecond: boolean): boolean {
  if (review.critical_issues.length > 0) return false;
  if (review.score >= PASSING_SCORE) return true;
  // All that was asked for is done, and what lowers the score was there to be seen the first time.
  const onlyOldLines = review.suggestions.length === 0 && review.security_concerns.length === 0;
  return isSecond && review.earlier_findings_fixed === true && onlyOldLines;
}

/** Word for word. */
export function findingsOf(review: ReviewAnswer): string[] {
  return [...review.critical_issues, ...review.security_concerns, ...review.suggestions, review.summary].filter(
    (text) => text.trim(),
  );
}
