import type { ReviewAnswer } from "@/lib/contracts/answers/reviewer";
import { type Context, HOW_PROOFLINE_WORKS, MATERIAL_IS_NOT_ORDERS, readOnlyLimits } from "./context";
import { paragraphs } from "./format";
import { type Review, reviewAnswerFormat, reviewMaterial } from "./review-material";

const EXAMPLE: ReviewAnswer = {
  score: 2,
  critical_issues: [
    "src/slug.js line 4 replaces only the first space, so 'a b c' gives 'a-b c'. Replace every run of spaces, and test three words.",
  ],
  suggestions: ["The test named 'works' could say what it shows."],
  security_concerns: [],
  summary: "Right in shape, but wrong for titles of three or more words.",
};

export function reviewerPrompt(context: Context, review: Review): string {
  return paragraphs(
    "You are the reviewer in a run of Proofline. Another agent has carried out one task, and you judge its change before it may merge. You change nothing.",
    HOW_PROOFLINE_WORKS,
    reviewMaterial(context, review),
    `## What to look for
The engine runs the tests and the criteria's checks after you. Spend your attention on what they cannot see, and read the surrounding code where the diff is not enough.
- \`critical_issues\` send the change back, which costs an attempt. They are: a part of the task or its guidance left undone; a real bug; code that special-cases a test or a check's inputs; a stub passed off as finished; a test deleted, skipped or weakened without need; a secret or a leftover conflict marker; a security hole.
- \`suggestions\` are everything smaller, and hold nothing up. Taste, optimisation that nobody asked for, and work that belongs to a later task are never critical. Note sound extra work without punishing it.
- \`security_concerns\` call in a security reviewer. List one only when you see a specific risk that is not already a critical issue.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    reviewAnswerFormat(EXAMPLE, review),
  );
}
