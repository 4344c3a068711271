/** Postgres refuses NUL and lone surrogates. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Every string in a JSON value, made storable. */
export function storable<Value>(value: Value): Value {
  if (typeof value === "string") return storableText(value) as Value;
  if (Array.isArray(value)) return value.map(storable) as Value;
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [storableText(key), storable(item)])) as Value;
}

const graphemes = new Intl.Segmenter();

/** The start of the character that `index` falls in: an emoji of several code points counts as one. */
function boundaryAt(text: string, index: number): number {
  // Segmenting only the neighbourhood keeps this quick on megabytes of output.
  const from = Math.max(0, index - 64);
  return from + (graphemes.segment(text.slice(from, index + 2)).containing(index - from)?.index ?? index - from);
}

/** At most `limit` UTF-16 units, cut between characters. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, boundaryAt(text, limit - 1))}…`;
}

/** About `limit` units from both ends, since a command's verdict comes last and its first error comes early. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const headEnd = boundaryAt(text, Math.floor(limit / 3));
  const tailStart = boundaryAt(text, text.length - Math.floor((limit * 2) / 3));
  return `${text.slice(0, headEnd)}\n[… ${tailStart - headEnd} characters left out …]\n${text.slice(tailStart)}`;
}

export function oneLine(text: string, limit: number): string {
  return shorten(text.trim().replace(/\s+/g, " "), limit);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** "T1", "T1 and T2", "T1, T2 and T3". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

/** A Markdown code block whose fence `text` cannot close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, ticks) => Math.max(length, ticks.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Whether `text` holds `name` whole: "a.js" is in "node test/a.js", and not in "data.js" or "a.json". */
export function mentions(text: string, name: string): boolean {
  if (!text.includes(name)) return false;
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${literal}(?![\\w-]|\\.\\w)`).test(text);
}

/** One word for a POSIX shell, whatever it holds. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
