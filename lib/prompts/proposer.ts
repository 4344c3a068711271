import { type ProposerAnswer, proposerAnswerSchema } from "@/lib/contracts/answers/proposer";
import type { Milestone, Task } from "@/lib/core/state";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  planBlock,
  readOnlyLimits,
} from "./context";
import { answerFormat, block, lines, paragraphs } from "./format";

const EXAMPLE: ProposerAnswer = {
  milestone_complete: true,
  commit_message: "Turn titles into slugs",
  summary: "Every post now gets a slug from its title. Two posts with one title are told apart by a number.",
  improvements: ["slug() and trim() each define their own pattern for white space."],
  major_improvements: [],
  new_scope: [],
  learnings: [
    "In Node projects that use node:test, a helper under test/ is run as a test too; keep helpers in test-support/.",
  ],
};

export function proposerPrompt(context: Context, { milestone, diff }: { milestone: Milestone; diff: string }): string {
  const detail = ({ milestoneId, description, attempts, skipReason }: Task) =>
    milestoneId === milestone.id
      ? lines(description, skipReason ? `Skipped: ${skipReason}` : `Attempts: ${attempts}`)
      : undefined;

  return paragraphs(
    `You are the proposer in a run of Proofline. Every task of the milestone ${milestone.id} has merged or been skipped. You judge the milestone as a whole, sum it up for the team, and record what is worth remembering. You change nothing.`,
    HOW_PROOFLINE_WORKS,
    briefBlock(context),
    criteriaBlock(context),
    planBlock(context, detail),
    instructionsBlock(context),
    block("diff", diff, "What the run has changed so far, this milestone included:"),
    milestone.additions > 0 &&
      "This milestone was sent back before, and work was added to it. Ask for more only if something is still really missing.",
    `## What to judge
Each task was reviewed and checked alone. Look at what only shows when they are put together: pieces that do not connect, or something that this milestone was for and no task did. What a later milestone will do is not missing. Usually nothing is, and the lists below stay empty.
- \`improvements\`: minor points. They are shown to the team, and nobody works on them.
- \`major_improvements\`: real gaps or defects within the brief and the criteria, wherever they came from. Each adds work and cost to the run, so name only what the team would refuse to ship without. \`milestone_complete\` is false exactly when there is one.
- \`new_scope\`: valuable work beyond the brief. It stops the run to ask people, so it is rare.
- \`learnings\`: at most three things that would save a later run time, each a sentence that stands alone and names its tool or library. None is better than a platitude.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      proposerAnswerSchema,
      EXAMPLE,
      "`commit_message` is one short line that titles the milestone. `summary` tells the team, in a few plain sentences, what they can now do.",
    ),
  );
}
