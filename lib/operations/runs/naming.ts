import { oneLine } from "@/lib/core/text";

const MAX_TITLE_LENGTH = 80;
const MAX_SLUG_LENGTH = 40;
const SHORT_ID_LENGTH = 8;
/** Far more than a title needs, and short enough for the patterns below to stay quick on any line. */
const MAX_LINE_LENGTH = 1000;

const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[\s\S]*?\n---\r?\n/;

/** The brief's first line that says something, as plain text. */
export function titleOf(brief: string): string {
  for (const line of brief.replace(FRONT_MATTER, "").split(/[\r\n]+/)) {
    const text = withoutMarkdown(line.slice(0, MAX_LINE_LENGTH).trim());
    if (/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text)) return oneLine(text, MAX_TITLE_LENGTH);
  }
  return "Untitled run";
}

function withoutMarkdown(line: string): string {
  if (/^(```|~~~)[\w-]*$|^<!--.*-->$/.test(line)) return "";
  return line
    .replace(/^(?:(?:#{1,6}|>|[-*+]|\d+[.)]|\[[ xX]\])\s+)+/, "")
    .replace(/\s#+$/, "")
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(
      /`([^`]+)`|(?<![\w*])(\*{1,3}|_{1,3})(\S|\S.*?\S)\2(?![\w*])/g,
      (_, code, _marks, stressed) => code ?? stressed,
    )
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

/** Letters and digits of any script are kept: git allows them, and a name should be readable by whoever wrote it. */
export function branchOf(title: string, runId: string): string {
  const words = title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=\p{Script=Latin})\p{M}+|['’]/gu, "")
    .normalize("NFC")
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["run"];
  return `proofline/${slugOf(words)}-${runId.slice(-SHORT_ID_LENGTH)}`;
}

/** Whole words where possible. Forty code points take at most 160 of the 255 bytes that a ref's file name may have. */
function slugOf(words: string[]): string {
  const characters = [...words.join("-")];
  const lastBreak = characters.lastIndexOf("-", MAX_SLUG_LENGTH);
  const atBreak = characters.length > MAX_SLUG_LENGTH && lastBreak > 0;
  return characters.slice(0, atBreak ? lastBreak : MAX_SLUG_LENGTH).join("");
}
