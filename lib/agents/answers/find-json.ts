type Found = { value: Record<string, unknown> } | { error: string };

/** A brace before a quoted key, or before the end of the text. Any other brace is prose. */
const OBJECT_START = /\{\s*(?:"[^"\n]*"\s*:|(?:"[^"\n]*(?:["\n]\s*)?)?$)/g;
/** No line of JSON starts with a code fence, so an object that is still open at one was cut off. */
const FENCE = /\n[ \t]*```/y;

const CUT_OFF = "The JSON object is cut off before its closing brace. Send all of it, more briefly if it was too long.";

/**
 * The last JSON object in `text` that has any of `fields`. An earlier one may be an example, so it never stands in for
 * a last one that is broken; nothing is repaired, and nothing is taken from inside another object.
 */
export function findJson(text: string, fields: readonly string[]): Found {
  let found: Found = { error: `The answer holds no JSON object with the fields asked for (${fields.join(", ")}).` };
  const starts = new RegExp(OBJECT_START);

  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const { end, closed } = endOfObject(text, start.index);
    found = closed ? (parseCandidate(text.slice(start.index, end), fields) ?? found) : { error: CUT_OFF };
    starts.lastIndex = end;
  }
  return found;
}

/** Null for an object that is about something else. */
function parseCandidate(source: string, fields: readonly string[]): Found | null {
  if (!fields.some((field) => source.includes(`"${field}"`))) return null;
  try {
    return { value: JSON.parse(source) as Record<string, unknown> };
  } catch (error) {
    return { error: `The JSON object is not valid: ${(error as SyntaxError).message}` };
  }
}

function endOfObject(text: string, start: number): { end: number; closed: boolean } {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === "\n" && isFence(text, index)) return { end: index, closed: false };
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return { end: index + 1, closed: true };
  }
  return { end: text.length, closed: false };
}

function isFence(text: string, index: number): boolean {
  FENCE.lastIndex = index;
  return FENCE.test(text);
}
