import type { Section } from "@/lib/core/parts/family";
import { excerpt } from "@/lib/core/text";
import { paragraphs } from "./format";

/** In characters. Only a decomposed brief, all of which is context, can be longer. */
const CONTEXT_LIMIT = 200_000;

/** A child's brief. Its people read on its page exactly what its agents are given. */
export function partBrief(sections: Section[], context: string, carryOver: string): string {
  return paragraphs(
    ...sections.map(({ text }) => text.trimEnd()),
    "---",
    "**The brief of this run ends above.** It is one part of a larger brief. What follows is there to be respected, and asks for nothing here: other runs build the rest.",
    context.trim() && paragraphs("# Context for every part", excerpt(context.trim(), CONTEXT_LIMIT)),
    carryOver && paragraphs("# The other parts", carryOver),
  );
}
