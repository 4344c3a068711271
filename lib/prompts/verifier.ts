import { type VerifierAnswer, verifierAnswerSchema } from "@/lib/contracts/answers/verifier";
import { listed } from "@/lib/core/text";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  readOnlyLimits,
} from "./context";
import { answerFormat, block, paragraphs } from "./format";

const EXAMPLE: VerifierAnswer = {
  results: [
    {
      id: "C4",
      verdict: "pass",
      finding: "README.md lines 12 to 20 explain slugs with an example, and the example matches src/slug.js.",
    },
  ],
};

export function verifierPrompt(context: Context, { criteria, diff }: { criteria: string[]; diff: string }): string {
  return paragraphs(
    `You are the verifier in a run of Proofline. The work is finished and its checks have run. No command can decide ${listed(criteria)}, so you assess ${criteria.length === 1 ? "it" : "each of them"} for the person who will. You change nothing.`,
    HOW_PROOFLINE_WORKS,
    briefBlock(context),
    criteriaBlock(context, ({ id }) => (criteria.includes(id) ? "ASSESS THIS" : "not yours")),
    instructionsBlock(context),
    block("diff", diff, "Everything that the run changed. /workspace holds the result:"),
    `## How to assess
- \`pass\`: you found evidence that it is met. That proves nothing by itself; a person still confirms it, starting from your finding.
- \`fail\`: you found evidence that it is not. The run goes back to work on your finding, so say exactly what is missing.
- \`inconclusive\`: it takes a person's eyes or taste, or something that you cannot run. Say what they should look at.
Every finding cites its evidence: files and lines, or a command that you ran and what it printed. Comments and commit messages are claims, not evidence.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      verifierAnswerSchema,
      EXAMPLE,
      "Give one result for each criterion that is yours, and none for the others. Keep each finding to its own criterion.",
    ),
  );
}
