import { type ProseLine, proseLinesOf } from "./outline";

export interface Reference {
  path: string;
  from: number;
  to: number;
  /**
   * `alone`: all of a line that can hardly be anything but a file. `perhaps`: all of a line that is just text unless there
   * is such a file. `mention`: a document named within a sentence.
   */
  kind: "alone" | "perhaps" | "mention";
}

const WHOLE_LINE = /^([ \t]*)@(\S.*)/;
const EXTENSION = /\.[a-z]+$/i;
const DOCUMENT = /\.(?:md|markdown|txt|docx|pdf)$/i;
/** Not the middle of an address. Agents read code where it is, so only documents count. */
const MENTION = /(?<![\w@./\\+-])@([\p{L}\p{M}\p{N}_./+-]{1,300}?\.(?:md|markdown|txt|docx|pdf))(?![\w/-]|\.\w)/giu;
const CODE_SPAN = /`[^`]+`/g;

const fromRoot = (path: string): string => path.trim().replace(/^\.?\//, "");

/** Far cheaper than finding out. */
export function mayHoldReferences(text: string): boolean {
  return /(?<!\w)@\S/.test(text);
}

export function referencesIn(text: string): Reference[] {
  if (!mayHoldReferences(text)) return [];
  const whole = text.trim();
  return proseLinesOf(text).flatMap((line) => {
    const mentions = mentionsIn(line);
    const [, indent = "", written] = (line.inParagraph && WHOLE_LINE.exec(line.text)) || [];
    if (!written) return mentions;

    const path = fromRoot(written);
    const place = { path, from: line.offset + indent.length, to: line.offset + line.text.length };
    const [mention] = mentions;
    if (mention && mention.path !== path) return mentions;
    if (!/\s/.test(path) && (DOCUMENT.test(path) || line.text.trim() === whole)) return { ...place, kind: "alone" };
    return EXTENSION.test(path) ? { ...place, kind: "perhaps" } : [];
  });
}

function mentionsIn({ text, offset }: ProseLine): Reference[] {
  const outsideCode = text.replace(CODE_SPAN, (span) => " ".repeat(span.length));
  return [...outsideCode.matchAll(MENTION)].map(({ index, 0: written, 1: path = "" }) => ({
    path: fromRoot(path),
    from: offset + index,
    to: offset + index + written.length,
    kind: "mention",
  }));
}

/** As code, so that they name nothing when the text is sent again. */
export function withReferencesQuoted(text: string, references: Reference[]): string {
  const pieces = references.map(
    ({ from, to }, index) => `${text.slice(references[index - 1]?.to ?? 0, from)}\`${text.slice(from, to)}\``,
  );
  return pieces.join("") + text.slice(references.at(-1)?.to ?? 0);
}
