/** Inline markup, the start of a list or a rule, and addresses that would become links and swallow an escape. */
const MARKUP = /[\\`*_[\]|~#$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= |$)/gi;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Text from people or agents, on one line, that reads the same in a paragraph, a heading, a list or a table. */
export function plain(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(MARKUP, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

export function list(items: string[]): string {
  return items.map((item) => `- ${plain(item)}`).join("\n");
}

export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const lines = [headings, headings.map(() => "---"), ...rows.map((cells) => cells.map(plain))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function blocks(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Left out when it has no body. */
export function section(heading: string, body: string): string {
  return body && blocks(`## ${heading}`, body);
}
