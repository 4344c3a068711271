import { BLOCK, type Outline, outlineOf, type Seam, titleAt } from "./outline";

export interface Section {
  title: string;
  text: string;
}

/** The one heading of the highest level, when it comes first, names the whole text and starts no section. */
function withoutTitle(headings: Seam[]): Seam[] {
  const [first, ...rest] = headings;
  if (!first || (rest.length === 0 && first.rank > 1)) return headings;
  return rest.every(({ rank }) => rank > first.rank) ? rest : headings;
}

/** The headings that start sections. Where fewer than two are as high as `level`, the next level down counts too. */
export function sectionHeadings({ seams }: Outline, level: number): Seam[] {
  const headings = withoutTitle(seams.filter(({ rank }) => rank < BLOCK));
  for (let deepest = level; deepest < BLOCK; deepest++) {
    const found = headings.filter(({ rank }) => rank <= deepest);
    if (found.length > 1) return found;
  }
  return headings;
}

/** A text's top-level sections, and what comes before them. Joined in order, they are the text. */
export function sectionsOf(text: string): { preamble: string; sections: Section[] } {
  const headings = sectionHeadings(outlineOf(text), 1);
  return {
    preamble: text.slice(0, headings[0]?.offset),
    sections: headings.map((heading, index) => ({
      title: titleAt(text, heading),
      text: text.slice(heading.offset, headings[index + 1]?.offset),
    })),
  };
}
