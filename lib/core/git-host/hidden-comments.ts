import MarkdownIt from "markdown-it";

const parser = new MarkdownIt("commonmark").disable("inline");

const COMMENT = /<!--[^]*?(?:-->|$)/g;
const CODE_SPAN = /(?<!`)(`+)(?!`)[^]*?(?<!`)\1(?!`)/;
const CODE_SPAN_OR_COMMENT = new RegExp(`${CODE_SPAN.source}|${COMMENT.source}`, "g");

/** A host does not show HTML comments, so whoever labels an issue has not read them. In code they are shown, and stay. */
export function withoutHiddenComments(markdown: string): string {
  const lines = markdown.split("\n");
  for (const { type, map } of parser.parse(markdown, {}).reverse()) {
    if (!map || (type !== "html_block" && type !== "inline")) continue;
    const [from, to] = map;
    const block = lines.slice(from, to).join("\n");
    // In a block of HTML, backticks mean nothing, and a comment that is never closed hides the rest.
    lines.splice(from, to - from, type === "inline" ? shownOfProse(block) : block.replace(COMMENT, ""));
  }
  return lines.join("\n");
}

function shownOfProse(prose: string): string {
  return prose.replace(CODE_SPAN_OR_COMMENT, (found) => (found.endsWith("-->") ? "" : found));
}
