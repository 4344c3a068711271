import { type Cut, MAX_PARTS, type SplitSettings } from "@/lib/contracts/briefs";
import { cutOversized } from "./cut-oversized";
import { joinDownTo, joinSmall } from "./join-small";
import type { Outline } from "./outline";
import { headingsToCutAt, MAX_CONTEXT_LENGTH, sizeOf, stretchesOf, withBoundedContext } from "./stretches";

export interface Proposal {
  cuts: Cut[];
  warnings: string[];
}

export const UNCUT: Cut[] = [{ line: 1, role: "part" }];

const figure = (count: number) => count.toLocaleString("en-US");

export function proposeCuts(outline: Outline, settings: SplitSettings): Proposal {
  const { text, seams } = outline;
  const headings = headingsToCutAt(outline, settings.level);
  const isLong =
    text.length > settings.size || headings.filter(({ rank }) => rank <= settings.level).length > settings.headings;
  if (settings.mode === "never" || (settings.mode === "auto" && !isLong)) return { cuts: UNCUT, warnings: [] };

  const found = stretchesOf(outline, headings);
  const bounded = withBoundedContext(found);
  const size = Math.max(settings.size, Math.ceil(text.length / MAX_PARTS));
  const stretches = bounded.flatMap((stretch) => cutOversized(seams, stretch, size));
  const work = stretches.filter(({ context }) => !context);
  const groups = joinSmall(work, { ...settings, size });
  if (groups.length < 2) {
    return { cuts: UNCUT, warnings: ["The brief has only one section that asks for work, so it stays in one piece."] };
  }

  const starts = new Set(joinDownTo(MAX_PARTS, groups).map(([first]) => first));
  const warnings = [
    bounded.some((stretch, index) => stretch !== found[index]) &&
      `Context may be at most ${figure(MAX_CONTEXT_LENGTH)} characters, so some of the opening or background is in the parts instead.`,
    (groups.length > MAX_PARTS || size > settings.size) &&
      `A brief may have at most ${MAX_PARTS} parts, so some are larger than they would otherwise be.`,
    work.some((stretch) => sizeOf(stretch) > size) &&
      `Some parts are longer than ${figure(size)} characters, because a code block, a table or a line is never cut.`,
  ];
  return {
    cuts: stretches.map((stretch) => ({
      line: stretch.seam.line,
      role: stretch.context ? "context" : starts.has(stretch) ? "part" : "joined",
    })),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
