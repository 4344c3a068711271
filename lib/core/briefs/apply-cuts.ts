import { type Cut, MAX_PART_TITLE_LENGTH, MAX_PARTS, type Part } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { listed, shorten } from "../text";
import { MAX_CONTEXT_LENGTH } from "./limits";
import { BLOCK, type Outline, type Seam, titleAt } from "./outline";
import type { Section } from "./sections";

export interface CutSection extends Section {
  cut: Cut;
}

export interface CutPart extends Part {
  sections: CutSection[];
}

/** `sections`, joined, are the text. Each is either in `context` or in one of `parts`. */
export interface CutBrief {
  sections: CutSection[];
  context: string;
  parts: CutPart[];
}

/** Leaves room in a part's title for what is added to a section's. */
const SHORT_TITLE_LENGTH = MAX_PART_TITLE_LENGTH - 16;

const textOf = (sections: Section[]): string => sections.map(({ text }) => text).join("");

const refusal = (message: string) => new AppError("invalid", message);

function titleOfSection(text: string, seam: Seam, headingAbove: Seam | undefined): string {
  if (seam.rank < BLOCK || !headingAbove) return titleAt(text, seam);
  return `${shorten(titleAt(text, headingAbove), SHORT_TITLE_LENGTH)} (continued)`;
}

function sectionsAt({ text, seams }: Outline, cuts: Cut[]): CutSection[] {
  if (cuts[0]?.line !== 1) throw refusal("The first cut must be at line 1, so that no text is left out.");
  let next = 0;
  let headingAbove: Seam | undefined;
  const starts = cuts.map((cut, index) => {
    if (cut.line <= (cuts[index - 1]?.line ?? 0))
      throw refusal(`The cut at line ${cut.line} is repeated or out of order.`);
    let seam = seams[next];
    for (; seam && seam.line < cut.line; seam = seams[++next]) if (seam.rank < BLOCK) headingAbove = seam;
    if (seam?.line !== cut.line) {
      const nearest = [seams[next - 1], seam].flatMap((near) => (near ? `line ${near.line}` : []));
      throw refusal(
        `The brief cannot be cut at line ${cut.line}, which is blank, inside a block such as code or a table, or past the end. Try ${nearest.join(" or ")}.`,
      );
    }
    return { cut, offset: seam.offset, title: titleOfSection(text, seam, headingAbove) };
  });
  return starts.map(({ offset, ...section }, index) => ({
    ...section,
    text: text.slice(offset, starts[index + 1]?.offset),
  }));
}

function titleOfPart(sections: CutSection[]): string {
  const titles = sections.map(({ title }) => title);
  if (listed(titles).length <= MAX_PART_TITLE_LENGTH) return listed(titles);
  return `${shorten(titles[0] ?? "", SHORT_TITLE_LENGTH)} and ${titles.length - 1} more`;
}

/** Refuses cuts that do not fit the text. A section that is joined to nothing starts the first part. */
export function applyCuts(outline: Outline, cuts: Cut[]): CutBrief {
  const sections = sectionsAt(outline, cuts);
  const groups: CutSection[][] = [];
  for (const section of sections.filter(({ cut }) => cut.role !== "context")) {
    const last = groups.at(-1);
    if (last && section.cut.role === "joined") last.push(section);
    else groups.push([section]);
  }
  return {
    sections,
    context: textOf(sections.filter(({ cut }) => cut.role === "context")),
    parts: groups.map((own, index) => ({
      id: `P${index + 1}`,
      title: own[0]?.cut.title?.trim() || titleOfPart(own),
      text: textOf(own),
      sections: own,
    })),
  };
}

/** Why a brief cannot run as it has been cut. */
export function faultOf({ context, parts }: CutBrief): string | null {
  if (parts.length === 0) return "Every section is context, so nothing would be built. Make at least one a part.";
  if (parts.length > MAX_PARTS)
    return `A brief may have at most ${MAX_PARTS} parts, and this has ${parts.length}. Join some.`;
  if (parts.some(({ text }) => text.trim() === "")) return "A part holds only blank lines. Join it to its neighbour.";
  if (parts.length > 1 && context.length > MAX_CONTEXT_LENGTH) {
    return `Every part is given the context, so it may be at most ${MAX_CONTEXT_LENGTH.toLocaleString("en-US")} characters. Move some of it into a part.`;
  }
  return null;
}
