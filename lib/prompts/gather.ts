import {
  type GatherAnswer,
  gatherAnswerSchema,
  MAX_INTERVIEW_ROUNDS,
  MAX_QUESTIONS,
} from "@/lib/contracts/answers/gather";
import {
  briefBlock,
  type Context,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  readOnlyLimits,
} from "./context";
import { answerFormat, paragraphs } from "./format";

const EXAMPLE: GatherAnswer = {
  open: ["Every post gets a slug made from its title."],
  hidden: ["The feed builds its links from post ids (src/feed.js), and is assumed to keep doing so."],
  unknown: ["How many stored posts share a title. A number is added where they do."],
  questions: [
    {
      text: "Should a slug change when its post is renamed?",
      why: "Links that people have shared would break.",
      blocking: true,
      options: ["Keep the first slug", "Follow the title"],
      consequences: ["Old links always work.", "Addresses match titles, and old links break."],
      recommendation: "Keep the first slug",
    },
  ],
};

export function gatherPrompt(context: Context, { round, files }: { round: number; files: string[] }): string {
  const { triage, autonomy, parent } = context.state.run;
  return paragraphs(
    "You gather the requirements for a run of Proofline: you read the brief and the repository, say what is understood, and ask the team what only they know. Others write the criteria, the plan and the code from what you leave.",
    HOW_PROOFLINE_WORKS,
    briefBlock(context),
    filesBlock(files),
    instructionsBlock(context),
    `## Sort everything into four groups
Read the code that the brief touches first, and never ask what it can tell you. Each entry is one short sentence.
- \`open\`: what is agreed, from the brief and people's answers. Add nothing of your own.
- \`questions\`: what the team knows and you do not. At most ${MAX_QUESTIONS}, each with two to four short \`options\`, their \`consequences\` in the same order, and a \`recommendation\` that is one of the options. A question is \`blocking\` only if a wrong guess would mean building the wrong thing; the run then stops until someone answers. For any other, your recommendation is taken.
- \`hidden\`: risks, assumptions and design defaults that you noticed and the team may not have, each with what will be done about it.
- \`unknown\`: what nobody knows. Look into it if you can; otherwise state the assumption that will be made.`,
    `This is round ${round} of at most ${MAX_INTERVIEW_ROUNDS}.${round > 1 ? " Give all four groups again in full, with people's answers moved into `open`. Ask only what their answers have newly raised, and nothing twice." : ""} Asking nothing is the best outcome: people's time costs more than a sensible default.`,
    triage?.complexity === "simple" && "The brief was triaged as simple, so it should need no question.",
    parent &&
      "This brief is one part of a larger one. Ask only about this part, and never, in any words, what the requirements above show as answered: those answers hold here too.",
    autonomy === "full" && "This run has full autonomy: nobody will be asked, and each recommendation is taken.",
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(gatherAnswerSchema, EXAMPLE, "Any of the four lists may be empty."),
  );
}
