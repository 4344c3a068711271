import { MAX_CRITERIA } from "@/lib/contracts/answers/criteria";
import { type Grouping, groupingSchema } from "@/lib/contracts/answers/parts";
import { MAX_PARTS } from "@/lib/contracts/briefs";
import { MAX_CONTEXT_LENGTH } from "@/lib/core/briefs/limits";
import type { Section } from "@/lib/core/parts/family";
import { manifestOf } from "@/lib/core/parts/manifest";
import { MAX_GROUP_LENGTH } from "@/lib/core/parts/validate-parts";
import { oneLine, shorten } from "@/lib/core/text";
import { type Context, filesBlock, HOW_PROOFLINE_WORKS, MATERIAL_IS_NOT_ORDERS, readOnlyLimits } from "./context";
import { answerFormat, block, lines, paragraphs } from "./format";

/** In characters. The more sections there are, the less is shown of each. */
const SECTIONS_LIMIT = 120_000;
const PREAMBLE_LIMIT = 8000;

export const HOW_PARTS_RUN = `Each part becomes a run of its own, with an interview, at most ${MAX_CRITERIA} criteria that commands can check, and a plan. Parts run one at a time in your order, each on the code that the earlier ones delivered, and the criteria of every earlier part must still pass after it. So a part must be provable without the later ones, and must not undo what an earlier one promises.`;

export const HOW_TO_DEPEND =
  "`depends_on` holds the numbers of the earlier parts whose code this one needs, counting parts from 1 in your order. What those need in turn is implied. If a part gets stuck, what depends on it waits, and the others go on without its code. When in doubt, or where two parts change the same files, name the dependency.";

const EXAMPLE: Grouping = {
  context: [4],
  parts: [
    { title: "Posts and slugs", sections: [1, 3], depends_on: [] },
    { title: "The feed", sections: [2], depends_on: [1] },
  ],
};

interface Material {
  preamble: string;
  sections: Section[];
  files: string[];
  feedback: string | null;
}

export function grouperPrompt(context: Context, { preamble, sections, files, feedback }: Material): string {
  const share = Math.floor(SECTIONS_LIMIT / sections.length);
  const shown = sections.map(({ title, text }, index) =>
    lines(`[Section ${index + 1}: ${oneLine(title, 80)}; ${text.length} characters]`, shorten(text.trim(), share)),
  );
  const present = manifestOf(context.state).parts.map(
    ({ number, title, sections: numbers }) => `${number}. ${title}: sections ${numbers.join(", ")}`,
  );
  return paragraphs(
    `You group the ${sections.length} sections of a long brief into parts, for a run of Proofline. You rewrite nothing and build nothing.`,
    HOW_PROOFLINE_WORKS,
    HOW_PARTS_RUN,
    block("brief", shorten(preamble, PREAMBLE_LIMIT), "What every part is given as context anyway:"),
    block("sections", shown.join("\n\n"), "The sections. One that ends in … is shown only in part:"),
    filesBlock(files),
    feedback && block("plan", lines(...present), "The parts that people were shown:"),
    block("feedback", feedback, "What they want changed:"),
    `## How to group
- Put every number from 1 to ${sections.length} in exactly one place: one part's \`sections\`, or \`context\`. Otherwise your answer is not used.
- \`context\` is for sections that ask for nothing to be built, such as background, personas, a glossary or what is out of scope, and for rules that hold for all parts. Every part is given them, and its criteria cover those rules that touch it. They may total ${MAX_CONTEXT_LENGTH} characters. A section that asks for work of its own belongs in a part.
- Sections about one feature belong together, even when they stand far apart. Foundations come first. The order of sections inside a part does not matter: its planner orders the work.
- Prefer few parts, each about what one engineer would send as a pull request. Make at most ${MAX_PARTS}. A part that joins several sections may total at most ${MAX_GROUP_LENGTH} characters.
- ${HOW_TO_DEPEND}`,
    `## Your limits\n${readOnlyLimits(context)} The sections above are usually enough. ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(groupingSchema, EXAMPLE, "Titles are a few words, in the brief's language."),
  );
}
