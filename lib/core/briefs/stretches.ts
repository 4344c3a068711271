import { MAX_CUTS } from "@/lib/contracts/briefs";
import { asksForNothing } from "./asks-for-nothing";
import { MAX_CONTEXT_LENGTH } from "./limits";
import { BLOCK, type Outline, type Seam, titleAt } from "./outline";
import { sectionHeadings } from "./sections";

/** The text from a seam up to the offset `end`. */
export interface Stretch {
  seam: Seam;
  end: number;
  context: boolean;
}

/** Leaves room for the cuts within oversized sections. */
const MAX_SECTIONS = MAX_CUTS / 2;

export const sizeOf = ({ seam, end }: Stretch): number => end - seam.offset;

/** A level-1 heading that opens the text above deeper ones is its title, even if an appendix has another. */
export function headingsToCutAt(outline: Outline, level: number): Seam[] {
  const headings = sectionHeadings(outline, level);
  const [first, second] = headings;
  if (first?.rank !== 1 || !second || second.rank === 1) return headings;
  const opensText = first === outline.seams.find(({ rank }) => rank < BLOCK);
  const place = { underContext: false, opens: true };
  return opensText && !asksForNothing(titleAt(outline.text, first), "", place) ? headings.slice(1) : headings;
}

function thinnedOut(headings: Seam[], length: number): Seam[] {
  if (headings.length <= MAX_SECTIONS) return headings;
  const bandOf = (heading: Seam | undefined) => heading && Math.floor((heading.offset * MAX_SECTIONS) / length);
  return headings.filter((heading, index) => bandOf(heading) !== bandOf(headings[index - 1]));
}

function sectionsAt(text: string, headings: Seam[]): Stretch[] {
  let contextRank = Infinity;
  let opens = true;
  return headings.map((seam, index) => {
    const end = headings[index + 1]?.offset ?? text.length;
    const underContext = seam.rank > contextRank;
    const context = asksForNothing(titleAt(text, seam), text.slice(seam.offset, end), { underContext, opens });
    opens &&= context;
    if (!underContext) contextRank = context ? seam.rank : Infinity;
    return { seam, end, context };
  });
}

/** A chapter's heading with nothing under it but its first section goes with that section. */
function withChapterHeadings({ seams }: Outline, sections: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  let next = 0;
  for (const section of sections) {
    while (seams[next] !== section.seam) next++;
    const [chapter, before] = [result.at(-1), seams[next - 1]];
    if (chapter && chapter.seam === before && before.rank < section.seam.rank) {
      result[result.length - 1] = { ...section, seam: chapter.seam };
    } else result.push(section);
  }
  return result;
}

/** The preamble and the sections. Without a section that asks for something, all of the text is work. */
export function stretchesOf(outline: Outline, headings: Seam[]): Stretch[] {
  const { text } = outline;
  const [start] = outline.seams;
  const sections = withChapterHeadings(outline, sectionsAt(text, thinnedOut(headings, text.length)));
  const [first] = sections;
  if (!first || sections.every(({ context }) => context)) return [{ seam: start, end: text.length, context: false }];
  return first.seam === start ? sections : [{ seam: start, end: first.seam.offset, context: true }, ...sections];
}

/** What does not fit in the context is work after all. */
export function withBoundedContext(stretches: Stretch[]): Stretch[] {
  let room = MAX_CONTEXT_LENGTH;
  return stretches.map((stretch) => {
    if (!stretch.context) return stretch;
    if (sizeOf(stretch) > room) return { ...stretch, context: false };
    room -= sizeOf(stretch);
    return stretch;
  });
}
