import { common, createLowlight } from "lowlight";
import type { DiffLine } from "./diff-lines";

/** Past these, highlighting would hold up the page. */
const MAX_LINES = 3000;
const MAX_LINE_LENGTH = 1000;

const LOOKS: Record<string, string> = {
  "hljs-keyword": "font-semibold",
  "hljs-literal": "font-semibold",
  "hljs-name": "font-semibold",
  "hljs-section": "font-semibold",
  "hljs-string": "text-accent",
  "hljs-regexp": "text-accent",
  "hljs-number": "text-accent",
  "hljs-subst": "",
  "hljs-comment": "text-text-3",
  "hljs-meta": "text-text-3",
};

export interface Token {
  text: string;
  look: string;
}

const lowlight = createLowlight(common);
type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** Empty for a language that is not known. Each side of a hunk is read whole, since a string can span lines. */
export function highlight(path: string, hunks: DiffLine[][]): Map<DiffLine, Token[]> {
  const language = path.split(/[./]/).at(-1) ?? "";
  const all = hunks.flat();
  const tooLarge = all.length > MAX_LINES || all.some(({ text }) => text.length > MAX_LINE_LENGTH);
  if (tooLarge || !lowlight.registered(language)) return new Map();

  const sides = hunks.flatMap((hunk) => [hunk.filter((line) => line.old), hunk.filter((line) => line.new)]);
  return new Map(
    sides.flatMap((lines) => {
      const { children } = lowlight.highlight(language, lines.map(({ text }) => text).join("\n"));
      const rows = inRows(children.flatMap((node) => tokensOf(node, "")));
      return lines.map((line, index) => [line, rows[index] ?? []] as const);
    }),
  );
}

function tokensOf(node: Node, look: string): Token[] {
  if (node.type === "text") return [{ text: node.value, look }];
  if (node.type !== "element") return [];
  const [name = ""] = String(node.properties.className).split(",");
  return node.children.flatMap((child) => tokensOf(child, LOOKS[name] ?? look));
}

function inRows(tokens: Token[]): Token[][] {
  const rows: Token[][] = [[]];
  for (const { text, look } of tokens) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) rows.push([]);
      rows.at(-1)?.push({ text: part, look });
    }
  }
  return rows;
}
