import { stripVTControlCharacters } from "node:util";

/** What a terminal obeys rather than shows, and what makes text read in another order than it is written. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** One line that can only be read. Colours in a tool's output are dropped, and any other control becomes `�`. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, (control) => {
    if (control === "\t") return control;
    return control === "\n" ? " " : "\uFFFD";
  });
}

/** `JSON.stringify` leaves some of them as they are. Escaped, they parse to the same value. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    UNPRINTABLE,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
