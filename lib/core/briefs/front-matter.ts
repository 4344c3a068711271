/** Far more than any tool writes, and it keeps the pattern quick. */
const MAX_LENGTH = 10_000;
const FENCED = /^(---|\+\+\+)[ \t]*\r?\n((?:.*\r?\n)*?)(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)(?:[ \t]*\r?\n)*/;
const KEY = /^["']?[\p{L}\p{N}_][\p{L}\p{N}_ .-]*["']?(?::(?:\s|$)|\s?=)/u;
const GOES_ON = /^(?:$|[\s#[\]-])/;

/** The YAML or TOML that opens `text`, with its fences and the blank lines after it. Prose between rules is not that. */
export function frontMatterOf(text: string): string {
  const [whole = "", , body = ""] = FENCED.exec(text.slice(0, MAX_LENGTH)) ?? [];
  const lines = body.split(/\r?\n/);
  const isData = KEY.test(lines.find((line) => !line.startsWith("#")) ?? "");
  return isData && lines.every((line) => KEY.test(line) || GOES_ON.test(line)) ? whole : "";
}
