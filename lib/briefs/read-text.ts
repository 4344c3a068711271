import type { BriefFile } from "@/lib/contracts/briefs";
import { frontMatterOf } from "@/lib/core/briefs/front-matter";
import { counted, oneLine } from "@/lib/core/text";
import { decodeText } from "./decode-text";
import { imagesNotRead } from "./document";

/** Two carriage returns are what converting a file twice leaves. */
const LINE_END = /\r\r?\n|[\r\u0085\u2028\u2029]/g;
/** Byte order marks, of which files that were joined have several, and the end-of-file mark of DOS. */
const FILE_MARKS = /^\uFEFF+|\cZ$/gm;
/** Editors that export Markdown put their pictures in it like this. */
const IMAGE_DATA = /data:image\/[\w.+-]{1,20};base64,[\w+/=]{100}[\w+/=]*/g;

export function readText(bytes: Buffer, namedEncoding?: string): BriefFile {
  const { text: decoded, encoding } = decodeText(bytes, namedEncoding);
  const whole = decoded.replace(LINE_END, "\n").replace(FILE_MARKS, "");
  const frontMatter = frontMatterOf(whole);
  const text = whole.slice(frontMatter.length);
  const damaged = text.match(/\uFFFD/g)?.length ?? 0;
  const warnings = [
    encoding.guessed &&
      `The file does not say how it is encoded, so ${encoding.name} is a guess. Check that this reads right: ${sampleOf(text)}`,
    damaged > 0 && `${counted(damaged, "character")} could not be read: look for \uFFFD in the text.`,
    frontMatter !== "" && `The front matter was left out: ${oneLine(frontMatter.replace(/^[-+.]{3}/gm, ""), 200)}`,
    imagesNotRead(text.match(IMAGE_DATA)?.length ?? 0),
  ];
  return {
    format: "text",
    encoding,
    text: text.replace(IMAGE_DATA, "image-not-read"),
    warnings: warnings.filter((warning) => warning !== false),
  };
}

/** The words around the first character that a wrong guess would spoil. */
function sampleOf(text: string): string {
  const from = Math.max(0, text.search(/\P{ASCII}/u) - 30);
  return `“${from > 0 ? "…" : ""}${oneLine(text.slice(from, from + 400), 120).toWellFormed()}”`;
}
