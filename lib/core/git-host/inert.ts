/** Hosts look for mentions and references after they have undone Markdown's escapes. This they do not undo. */
const BREAK = "$&\u200B";

/** What begins a mention, or a reference in any of its forms: `#1`, `!1`, `GH-1`, or an address. */
const OPENER = /@(?=\S)|(?:[#!]|\bGH-|\/(?:issues|pulls?)\/)(?=\d)/gi;
/** In a command, only the first letter of a word that would close or reopen what it refers to. */
const KEYWORD = /\b(?=(?:close|fix|resolve|reopen)\w{0,2}[:\s]+\S{0,300}?(?:[#!]|GH-|\/(?:issues|pulls?)\/)\d)\w/gi;
const CODE_BLOCK = /(?<=^|\n)(`{3,})(\w*)\n[\s\S]*?\n\1(?=\n|$)/g;

/** Reads the same, but mentions nobody and refers to no issue. */
export function inertText(text: string): string {
  return text.replace(OPENER, BREAK);
}

/**
 * For Markdown of our own making. Code blocks count too, since a body may become a commit's message. But a command is
 * there to be copied, so it stays as it is unless it would close an issue.
 */
export function inertMarkdown(markdown: string): string {
  let [result, copied] = ["", 0];
  for (const { 0: block, 2: language, index } of markdown.matchAll(CODE_BLOCK)) {
    if (language !== "sh") continue;
    result += inertText(markdown.slice(copied, index)) + block.replace(KEYWORD, BREAK);
    copied = index + block.length;
  }
  return result + inertText(markdown.slice(copied));
}
