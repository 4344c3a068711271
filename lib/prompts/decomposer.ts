import { type Decomposition, decompositionSchema, MAX_SUB_BRIEF_LENGTH } from "@/lib/contracts/answers/parts";
import { MAX_PARTS } from "@/lib/contracts/briefs";
import type { Section } from "@/lib/core/parts/family";
import { shorten } from "@/lib/core/text";
import {
  briefBlock,
  type Context,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  readOnlyLimits,
} from "./context";
import { answerFormat, block, paragraphs } from "./format";
import { HOW_PARTS_RUN, HOW_TO_DEPEND } from "./grouper";

const EARLIER_LIMIT = 60_000;

const EXAMPLE: Decomposition = {
  parts: [
    {
      title: "Slugs for posts",
      brief: "Give every post a unique slug made from its title, and serve a post at /posts/<slug>.",
      depends_on: [],
    },
    {
      title: "A feed with slug links",
      brief: "Serve the 20 latest posts as an Atom feed at /feed.xml, each linked by its slug.",
      depends_on: [1],
    },
  ],
};

interface Material {
  files: string[];
  /** The sub-briefs that people sent back with `feedback`. */
  earlier: Section[];
  feedback: string | null;
}

export function decomposerPrompt(context: Context, { files, earlier, feedback }: Material): string {
  const shown = earlier.map(({ title, text }, index) =>
    shorten(`${index + 1}. ${title}\n${text}`, Math.floor(EARLIER_LIMIT / earlier.length)),
  );
  return paragraphs(
    "You decompose a complex brief into simpler ones, for a run of Proofline. You do not plan tasks or write code.",
    HOW_PROOFLINE_WORKS,
    HOW_PARTS_RUN,
    briefBlock(context),
    filesBlock(files),
    instructionsBlock(context),
    feedback && block("plan", shown.join("\n\n"), "The parts that people were shown:"),
    block("feedback", feedback, "What they want changed:"),
    `## How to decompose
Look at the code that the brief touches first.
- Cut by behaviour that someone can observe, not by layer: each part is one feature, or a few small ones. Tests and documentation come with every part, and need not be asked for. In an empty repository, the first part also sets the project up.
- Everything that the brief asks for goes into exactly one part, with its names, numbers and limits word for word. Only a rule that holds throughout is repeated, in each part that it touches. Add nothing, and settle no open question: each part's interview does that.
- A part's \`brief\` says what must be true afterwards, not how to build it, in at most ${MAX_SUB_BRIEF_LENGTH} characters. Its agents also get the original brief as context, and a summary of the earlier parts.
- Every part costs an interview, a plan and a verification, so make few: usually 2 to 6, and never more than ${MAX_PARTS}. If the brief is best built in one go, give one part, and it runs as it was written.
- ${HOW_TO_DEPEND}`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      decompositionSchema,
      EXAMPLE,
      "Write the titles, a few words each, and the briefs in the brief's language.",
    ),
  );
}
