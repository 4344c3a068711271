import { outlineOf } from "./outline";

/** A line that holds nothing but `@path`. */
export interface Reference {
  path: string;
  from: number;
  to: number;
  /** It can hardly be anything but a file, whereas `@alice see notes.md` is just text unless there is such a file. */
  certain: boolean;
}

const REFERENCE = /^[ \t]*@(\S.*)/;
const EXTENSION = /\.[a-z]+$/i;
const DOCUMENT = /\.(?:md|markdown|txt|docx|pdf)$/i;

/** Far cheaper than finding out. */
export function mayHoldReferences(text: string): boolean {
  return /^[ \t]*@\S/m.test(text);
}

export function referencesIn(text: string): Reference[] {
  if (!mayHoldReferences(text)) return [];
  const whole = text.trim();
  return outlineOf(text).seams.flatMap(({ offset, prose }) => {
    const [line, written] = (prose && REFERENCE.exec(text.slice(offset))) || [];
    if (!line || !written) return [];
    const path = written.trim().replace(/^\.?\//, "");
    const certain = !/\s/.test(path) && (DOCUMENT.test(path) || line.trim() === whole);
    return certain || EXTENSION.test(path) ? { path, from: offset, to: offset + line.length, certain } : [];
  });
}
