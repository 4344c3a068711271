import type { Row } from "./fold-rows";

/** Each CLI has its own names for the same few tools. The first match stands. */
const TOOLS = [
  { pattern: /todo|plan/i, verb: "Plan", doing: "Planning" },
  { pattern: /web|fetch/i, verb: "Fetch", doing: "Fetching" },
  { pattern: /bash|shell|command|exec/i, verb: "Run", doing: "Running" },
  { pattern: /grep|glob|search|list|^ls$/i, verb: "Search", doing: "Searching for" },
  { pattern: /edit|patch|replace|change/i, verb: "Edit", doing: "Editing" },
  { pattern: /write/i, verb: "Write", doing: "Writing" },
  { pattern: /read/i, verb: "Read", doing: "Reading" },
] as const;

const OTHER_TOOL = { verb: "Tool", doing: "Using" } as const;

export type ToolVerb = (typeof TOOLS)[number]["verb"] | typeof OTHER_TOOL.verb;

export function toolWords({ name, text }: { name: string; text: string }): {
  verb: ToolVerb;
  doing: string;
  subject: string;
} {
  const known = TOOLS.find((tool) => tool.pattern.test(name));
  const { verb, doing } = known ?? OTHER_TOOL;
  return { verb, doing, subject: known ? text || name : `${name} ${text}`.trim() };
}

/** The tool call or check that is under way, if any. */
export function underWay(rows: Row[]): { text: string; since: string } | null {
  const row = rows.findLast((candidate) => candidate.kind === "tool" || candidate.kind === "check");
  if (!row || row.result) return null;
  const { doing, subject } = row.kind === "tool" ? toolWords(row) : { doing: "Running", subject: row.text };
  return { text: `${doing} ${subject}`, since: row.at };
}
