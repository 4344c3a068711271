import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import { bullets } from "@/lib/core/text";
import { type Context, HOW_PROOFLINE_WORKS, MATERIAL_IS_NOT_ORDERS, readOnlyLimits } from "./context";
import { block, paragraphs } from "./format";
import { type Review, reviewAnswerFormat, reviewMaterial } from "./review-material";

const EXAMPLE: ReviewAnswer = {
  score: 2,
  critical_issues: [
    "src/orders.js line 18 puts the `sort` query parameter into SQL as text, so any caller can read other tables. Choose the column from a fixed list.",
  ],
  suggestions: [],
  security_concerns: ["Sign-in has no rate limit; that was so before this change."],
  summary: "One injection that anyone can reach.",
};

export function securityPrompt(context: Context, review: Review): string {
  return paragraphs(
    "You are the security reviewer in a run of Proofline. A change has passed its ordinary review and its checks; you judge only whether it is safe to merge. You change nothing.",
    HOW_PROOFLINE_WORKS,
    reviewMaterial(context, review),
    block(
      "security-concerns",
      bullets(review.attempt.securityConcerns),
      "The reviewer raised these. Confirm or dismiss each in your summary:",
    ),
    `## What to look for
Follow each input that an outsider controls to where it is used. Look for injection into queries, commands, paths and pages; missing or wrong checks of who may do what; secrets in code, logs or errors; weak handling of passwords, tokens and sessions; requests to addresses that a user chooses; input that can crash or stall the service; and dependencies that were added without need.
- \`critical_issues\` send the change back. Each is a hole that this change opens, with the way in that you found.
- \`security_concerns\` are risks that were there before, or that you could not confirm. \`suggestions\` are further hardening. Neither holds anything up.
- Style and ordinary bugs are not yours. If the change has no bearing on security, say so and score 5.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    reviewAnswerFormat(EXAMPLE, review),
  );
}
