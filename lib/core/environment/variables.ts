import { SHORTEST_SECRET, type Variable } from "@/lib/contracts/environment";

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const SESSIONS_OWN = /^(PATH|HOME|USER|SHELL|BASH_ENV|SSL_CERT_FILE|(HTTPS?|NO|ALL)_PROXY)$/i;
const CLIS_OWN = /^((ANTHROPIC|CLAUDE|CODEX|GEMINI|GOOGLE_GEMINI|GOOGLE_GENAI)_|GOOGLE_API_KEY$)/;

const ASSIGNMENT = /^(?:export\s+)?["']?([\w.-]+)["']?\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|(\S.*?)(?:\s+#.*)?$)/;
const SECRET_NAME = /key|secret|token|pass|credential|auth|salt/i;
/** Anything shorter in a file, such as "development" or "localhost", is more likely a setting. */
const LIKELY_SECRET_LENGTH = 16;
/** What files for tests are full of, and so is code. Taken for secrets, these would ruin output and block merges. */
const COMMONPLACE =
  /^(postgres(ql)?|password|secret|changeme|example|testing|default|(en|dis)abled|development|production|localhost)$/i;
const LOCAL_ADDRESS = /^\w+:\/\/([^/@]*@)?(localhost|127\.0\.0\.1)(:\d+)?(\/[\w-]{0,15})?$/;
const PASSWORD_IN_ADDRESS = /(?<=:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g;

export function isReadByClis(name: string): boolean {
  return CLIS_OWN.test(name);
}

/** Why it cannot be set, if it cannot. */
export function refusalOfVariable({ type, name, value, secret, sessions }: Variable): string | null {
  if (secret && value.trim().length < SHORTEST_SECRET)
    return `A secret needs ${SHORTEST_SECRET} characters at least, or it could not be redacted. Store a shorter value as plain.`;
  if (type === "file") {
    const isInside = name.split("/").every((part) => !/^(\.{0,2}|\.git)$|\p{Cc}/iu.test(part));
    return isInside ? null : "Give a path inside the repository, such as .env.test.";
  }
  if (!VARIABLE_NAME.test(name)) return "A variable's name has letters, digits and underscores, and no digit first.";
  if (SESSIONS_OWN.test(name)) return `Proofline sets ${name} itself.`;
  if (isReadByClis(name) && sessions.includes("agent"))
    return `The agents' CLIs read ${name} themselves, so agents cannot be given it.`;
  return null;
}

/** Every text that must not show: each secret, what is secret within it, and those as JSON and URLs write them. */
export function textsToRedact(variables: Variable[]): string[] {
  const texts = variables
    .filter(({ secret }) => secret)
    .map(({ type, value }) => ({ type, value: value.trim() }))
    .flatMap(({ type, value }) => [value, ...secretParts(type, value)]);
  const forms = texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1), encodeURIComponent(text)]);
  return [...new Set(forms)].filter((text) => text.length >= SHORTEST_SECRET);
}

/** A program takes a secret apart, and may print one piece. */
function secretParts(type: Variable["type"], text: string): string[] {
  const lines = linesOfJson(text) ?? (type === "file" || text.includes("\n") ? text.split("\n") : []);
  const parts = [...secretsInLines(lines), ...(text.match(PASSWORD_IN_ADDRESS) ?? [])];
  return parts.filter((part) => !COMMONPLACE.test(part) && !LOCAL_ADDRESS.test(part));
}

/** Each string in it as an assignment, or as its own lines where it has several, as a private key does. */
function linesOfJson(text: string): string[] | null {
  if (!text.startsWith("{")) return null;
  const lines: string[] = [];
  try {
    JSON.parse(text, (name, value: unknown) => {
      if (typeof value === "string")
        lines.push(...(value.includes("\n") ? value.split("\n") : [`${name.replace(/\W/g, "_")} = ${value}`]));
      return value;
    });
    return lines;
  } catch {
    return null;
  }
}

function secretsInLines(lines: string[]): string[] {
  return lines.flatMap((untrimmed) => {
    const line = untrimmed.trim();
    if (/^(#|-----)/.test(line)) return [];
    // Base64 ends in "=", and is no assignment.
    const [, name = "", ...values] = (!/^[\w+/]+=+$/.test(line) && ASSIGNMENT.exec(line)) || [];
    const value = name ? values.join("") : line;
    return SECRET_NAME.test(name) || value.length >= LIKELY_SECRET_LENGTH ? value : [];
  });
}
