import { type Cut, MAX_PARTS, type SplitSettings } from "@/lib/contracts/briefs";
import { listed } from "../text";
import { cutOversized } from "./cut-oversized";
import { joinDownTo, joinSmall } from "./join-small";
import { MAX_CONTEXT_LENGTH } from "./limits";
import { type Outline, titleAt } from "./outline";
import { headingsToCutAt, sizeOf, stretchesOf, withBoundedContext } from "./stretches";

interface Proposal {
  cuts: Cut[];
  warnings: string[];
}

const UNCUT: Cut[] = [{ line: 1, role: "part" }];

const MOST_NAMED = 10;

const figure = (count: number) => count.toLocaleString("en-US");

/** Which sections ask for nothing is a guess, and a wrong one leaves a feature unbuilt. */
function aboutContext(titles: string[]): string | false {
  const rest = titles.length > MOST_NAMED ? [`${titles.length - MOST_NAMED} more`] : [];
  const named = listed([...titles.slice(0, MOST_NAMED).map((title) => `“${title}”`), ...rest]);
  return titles.length > 0 && `Taken for context, which every part reads and none builds: ${named}.`;
}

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
    const why = work.some((stretch) => sizeOf(stretch) > size)
      ? "is one block, such as code, a table or a quotation, and those are never cut"
      : "has only one section that asks for work";
    return { cuts: UNCUT, warnings: [`The brief ${why}, so it stays in one piece.`] };
  }

  const starts = new Set(joinDownTo(MAX_PARTS, groups, size).map(([first]) => first));
  const preamble = seams[0] === headings[0] ? null : seams[0];
  const informing = bounded.filter(({ context, seam }) => context && seam !== preamble);
  const warnings = [
    aboutContext(informing.map(({ seam }) => titleAt(text, seam))),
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
