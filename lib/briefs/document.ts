import { counted } from "@/lib/core/text";

/** What a Word file or a PDF is read into, on its way to Markdown. */
export type Block =
  | { type: "heading"; level: number; text: string }
  | { type: "paragraph"; text: string }
  | { type: "item"; depth: number; marker: string; text: string }
  | { type: "table"; rows: string[][] };

const DEEPEST_HEADING = 6;
/** The start of a line that Markdown would take for a heading or its underline, or for code or HTML without an end. */
const MARKS = /^(?=#{1,6}(?:\s|$)|```|~~~|<[!?a-z]|[-=]+\s*$)/i;

const onOneLine = (text: string) => text.trim().replace(/\s+/g, " ");

function tableOf(rows: string[][]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 1);
  const line = (cells: string[]) => `| ${cells.map((cell) => onOneLine(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  const [header = [], ...body] = rows;
  const columns = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [columns, columns.map(() => "---"), ...body].map(line).join("\n");
}

export function toMarkdown(blocks: Block[]): string {
  // A document without headings of its own may be Markdown that someone pasted into it.
  const hasOutline = blocks.some(({ type }) => type === "heading");
  const linesOf = (text: string) =>
    text.split("\n").map((line) => (hasOutline ? line.trim().replace(MARKS, "\\") : line));
  let depth = -1;
  const written = blocks.map((block) => {
    // An item that is indented under no other would be code.
    depth = block.type === "item" ? Math.min(block.depth, depth + 1) : -1;
    if (block.type === "heading")
      return `${"#".repeat(Math.min(block.level, DEEPEST_HEADING))} ${onOneLine(block.text)}`;
    if (block.type === "item") return `${"    ".repeat(depth)}${block.marker} ${onOneLine(block.text)}`;
    return block.type === "table" ? tableOf(block.rows) : linesOf(block.text).join("\n");
  });
  return `${written.join("\n\n")}\n`;
}

/** False when there were none. */
export function notRead(count: number, thing: string): string | false {
  return count > 0 && `${counted(count, thing)} ${count === 1 ? "was" : "were"} not read.`;
}

export function imagesNotRead(count: number): string | false {
  return (
    count > 0 && `${notRead(count, "image")} Say in words whatever the agents need from ${count === 1 ? "it" : "them"}.`
  );
}
