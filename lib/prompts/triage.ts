import { type TriageAnswer, triageAnswerSchema } from "@/lib/contracts/answers/triage";
import {
  briefBlock,
  type Context,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  projectChecksBlock,
  readOnlyLimits,
} from "./context";
import { answerFormat, paragraphs } from "./format";

const EXAMPLE: TriageAnswer = {
  complexity: "simple",
  reasoning: "One new function beside an existing one, with behaviour worth checking.",
};

export function triagePrompt(context: Context, files: string[]): string {
  return paragraphs(
    "You triage a brief for a run of Proofline: you say how large it is, which settles how much process it gets. You do not carry it out.",
    HOW_PROOFLINE_WORKS,
    briefBlock(context),
    filesBlock(files),
    projectChecksBlock(context),
    instructionsBlock(context),
    `## The five classes
- \`trivial\`: one obvious edit with no new behaviour to check, such as a typo, a label, a comment or a version number. It goes straight to one task, with no questions, no criteria of its own and no approval. A bug fix, or anything in an empty repository, is never trivial.
- \`simple\`: one small, clear behaviour in a few files.
- \`moderate\`: a feature or a small app, with several parts or some choices to make.
- \`complex\`: several features, or a change that reworks how many parts of the code, its data or its security fit together.
- \`very_complex\`: a whole product or a large migration.
Between two classes, take the higher.`,
    `## Your limits\n${readOnlyLimits(context)} The brief and the list of files are usually enough. ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(triageAnswerSchema, EXAMPLE, "`reasoning` is one sentence, which the team can read."),
  );
}
