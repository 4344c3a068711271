import MarkdownIt, { type Token } from "markdown-it";
import { MAX_PART_TITLE_LENGTH } from "@/lib/contracts/briefs";
import { oneLine } from "../text";
import { frontMatterOf } from "./front-matter";

/** A line before which a text can be cut without breaking a code block or a table. */
export interface Seam {
  line: number;
  offset: number;
  /** A heading's level, `BLOCK` or `WITHIN_BLOCK`. The lower, the better the place. */
  rank: number;
  /** A heading's own Markdown. */
  heading?: string;
}

export interface Outline {
  text: string;
  /** In order. The first is at the text's start. */
  seams: [Seam, ...Seam[]];
}

export interface ProseLine {
  text: string;
  offset: number;
  /** As opposed to a heading, a list or a quotation. */
  inParagraph: boolean;
}

export const BLOCK = 7;
/** A later item of a list, or a later line of a paragraph. */
const WITHIN_BLOCK = 8;
/** More than any title needs. Reading inline marks is the slow half of Markdown. */
const MAX_TITLE_SOURCE = 400;

const inlineParser = new MarkdownIt("commonmark");

function lineOffsets(text: string): number[] {
  const offsets = [0];
  for (const end of text.matchAll(/\r\n?|\n/g)) offsets.push(end.index + end[0].length);
  return offsets;
}

/** Hands the tokens over as they are made. Kept until the end, they cost the garbage collector more than the parse. */
function parseBlocks(source: string, take: (tokens: Token[]) => void): void {
  // Past its depth limit the parser skips the rest of the text, and the preset's 20 is only ten levels of a list.
  const parser = new MarkdownIt("commonmark", { maxNesting: 100 }).enable("table");
  const tokens: Token[] = [];
  parser.block.ruler.before("table", "hand-over", () => {
    take(tokens.splice(0));
    return false;
  });
  parser.block.parse(source.replace(/\r\n?/g, "\n"), parser, {}, tokens);
  take(tokens);
}

export function outlineOf(text: string): Outline {
  const offsets = lineOffsets(text);
  const frontMatter = frontMatterOf(text);
  // Blanked, or its closing dashes would underline a heading.
  const source = frontMatter.replace(/[^\r\n]+/g, " ") + text.slice(frontMatter.length);

  const seams: Seam[] = [];
  const add = (index: number, seam: Omit<Seam, "line" | "offset">) => {
    if (seams.at(-1)?.line !== index + 1) seams.push({ line: index + 1, offset: offsets[index] ?? 0, ...seam });
  };
  parseBlocks(source, (tokens) => {
    for (const [index, { type, tag, level, map }] of tokens.entries()) {
      if (!map) continue;
      const [from, to] = map;
      if (type === "list_item_open" && level === 1) add(from, { rank: WITHIN_BLOCK });
      if (level > 0) continue;
      if (type === "heading_open") add(from, { rank: Number(tag[1]), heading: tokens[index + 1]?.content ?? "" });
      else if (type !== "paragraph_open") add(from, { rank: BLOCK });
      else for (let at = from; at < to; at++) add(at, { rank: at === from ? BLOCK : WITHIN_BLOCK });
    }
  });
  const start = seams[0]?.line === 1 ? seams.shift() : undefined;
  return { text, seams: [start ?? { line: 1, offset: 0, rank: BLOCK }, ...seams] };
}

/** The lines of paragraphs and headings, at any depth: none of code or HTML. */
export function proseLinesOf(text: string): ProseLine[] {
  const offsets = lineOffsets(text);
  const lines: ProseLine[] = [];
  parseBlocks(text, (tokens) => {
    for (const { type, level, map } of tokens) {
      if (!map || (type !== "paragraph_open" && type !== "heading_open")) continue;
      const inParagraph = type === "paragraph_open" && level === 0;
      for (let at = map[0]; at < map[1]; at++)
        lines.push({ text: text.slice(offsets[at], offsets[at + 1]).trimEnd(), offset: offsets[at] ?? 0, inParagraph });
    }
  });
  return lines;
}

/** The heading at `seam`, or else the first words after it, without Markdown's marks. */
export function titleAt(text: string, { heading, offset }: Seam): string {
  const opening = /[^\s#].*/.exec(text.slice(offset, offset + MAX_TITLE_SOURCE))?.[0] ?? "";
  const [inline] = inlineParser.parseInline((heading ?? opening).slice(0, MAX_TITLE_SOURCE).toWellFormed(), {});
  const words = (inline?.children ?? []).map(({ type, content }) => {
    if (type.endsWith("break")) return " ";
    return type === "html_inline" ? "" : content;
  });
  return oneLine(words.join("").replace(/[\p{Cc}\p{Bidi_Control}]/gu, " "), MAX_PART_TITLE_LENGTH) || "Untitled";
}
