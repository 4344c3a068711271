import type { TextItem } from "pdfjs-dist/types/src/display/api";
import type { Block } from "../document";

export interface Line {
  text: string;
  /** Of its longest stretch of type, so that an initial or a footnote's mark does not count. */
  size: number;
  /** From the bottom of the page. */
  y: number;
}

const HEADING_SCALE = 1.12;
const MAX_HEADING_LENGTH = 200;
/** In heights of the type: lines that are further apart belong to different paragraphs. */
const PARAGRAPH_GAP = 1.7;

export function linesOf(items: TextItem[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  let longest = 0;
  for (const { str, hasEOL, transform } of items) {
    const [, , slant = 0, height = 0, , y = 0] = transform as number[];
    const size = Math.round(Math.hypot(slant, height) * 2) / 2;
    if (!line && str.trim() !== "") {
      lines.push((line = { text: "", size, y }));
      longest = 0;
    }
    if (line && str.trim().length > longest) {
      longest = str.trim().length;
      Object.assign(line, { size, y });
    }
    if (line) line.text += str;
    if (hasEOL) line = undefined;
  }
  return lines;
}

function paragraphsOf(page: Line[]): Line[] {
  const paragraphs: Line[] = [];
  for (const line of page) {
    const last = paragraphs.at(-1);
    if (last?.size === line.size && Math.abs(last.y - line.y) <= line.size * PARAGRAPH_GAP) {
      Object.assign(last, { text: `${last.text}\n${line.text}`, y: line.y });
    } else paragraphs.push({ ...line });
  }
  return paragraphs;
}

function commonestSize(lines: Line[]): number {
  const characters = new Map<number, number>();
  for (const { size, text } of lines) characters.set(size, (characters.get(size) ?? 0) + text.length);
  return [...characters].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

/** A PDF has only type of several sizes. What is short and larger than the body is a heading: the larger, the higher. */
export function blocksOf(pages: Line[][]): Block[] {
  const paragraphs = pages.flatMap(paragraphsOf);
  const bodySize = commonestSize(paragraphs);
  const isHeading = ({ size, text }: Line) => size >= bodySize * HEADING_SCALE && text.length <= MAX_HEADING_LENGTH;
  const sizes = [...new Set(paragraphs.filter(isHeading).map(({ size }) => size))].sort((a, b) => b - a);
  return paragraphs.map((paragraph) =>
    isHeading(paragraph)
      ? { type: "heading", level: sizes.indexOf(paragraph.size) + 1, text: paragraph.text }
      : { type: "paragraph", text: paragraph.text },
  );
}
