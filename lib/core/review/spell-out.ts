import type { Anchor } from "@/lib/contracts/reviews";
import { oneLine } from "../text";

const MAX_QUOTE_LENGTH = 300;

export interface PlacedComment {
  number: number;
  anchor: Anchor;
  text: string;
  /** What a reply answers. */
  thread: { number: number; text: string } | null;
}

/** A request for changes as agents read it. They see no diff beside it, so each comment quotes its place. */
export function spellOut(comments: PlacedComment[]): string {
  return comments
    .map(({ number, anchor, text, thread }) => {
      const quote = anchor.kind === "line" && anchor.text.trim() ? ` (${codeSpan(anchor.text)})` : "";
      const answers = thread ? `, in reply to "${oneLine(thread.text, MAX_QUOTE_LENGTH)}"` : "";
      return `Comment ${number}, on ${placeOf(anchor)}${quote}${answers}: ${text}`;
    })
    .join("\n\n");
}

/** Completes "on …". */
export function placeOf(anchor: Anchor): string {
  if (anchor.kind === "run") return "the whole run";
  if (anchor.kind === "task") return `task ${anchor.id} (${anchor.title})`;
  return `${anchor.path} ${anchor.side === "old" ? "removed line" : "line"} ${anchor.line}`;
}

/** Markdown code that the line's own backticks cannot end. */
function codeSpan(line: string): string {
  const code = oneLine(line, MAX_QUOTE_LENGTH);
  const longest = Math.max(0, ...(code.match(/`+/g) ?? []).map((ticks) => ticks.length));
  const fence = "`".repeat(longest + 1);
  return [fence, code, fence].join(longest > 0 ? " " : "");
}
