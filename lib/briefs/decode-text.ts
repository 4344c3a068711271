import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";
import { AppError } from "@/lib/contracts/errors";

interface Decoded {
  text: string;
  encoding: { name: string; guessed: boolean };
}

/** The longer of two marks that begin alike comes first. */
const MARKS = { fffe0000: "UTF-32LE", "0000feff": "UTF-32BE", efbbbf: "UTF-8", fffe: "UTF-16LE", feff: "UTF-16BE" };
const SAMPLE_BYTES = 64 * 1024;
const CONTROL = /[^\P{Cc}\s]|\uFFFD/gu;

/** Nearly any text holds spaces and line ends, and UTF-16 pads each of those with a zero on one side. */
function guessUtf16(sample: Buffer): string | null {
  const blanks = [...sample.keys()].filter((index) => sample[index] === 0x20 || sample[index] === 0x0a);
  const padded = (side: number) => blanks.filter((index) => index % 2 === side && sample[index ^ 1] === 0).length;
  const [little, big] = [padded(0), padded(1)];
  if (Math.max(little, big) <= blanks.length / 4) return null;
  return little > big ? "UTF-16LE" : "UTF-16BE";
}

/** The detector confuses the Latin code pages with each other, so it is heard only on text that is mostly not ASCII. */
function guessLegacy(sample: Buffer): string {
  const best = analyse(sample)[0]?.name ?? "";
  const inRuns = sample.filter((byte, index) => byte > 0x7f && (sample[index - 1] ?? 0) > 0x7f).length;
  const isOtherScript = inRuns > sample.length / 10 && !/^(ISO-8859-[129]|windows-125[047])$/.test(best);
  return (best === "UTF-8" || isOtherScript) && iconv.encodingExists(best) ? best : "windows-1252";
}

function encodingOf(bytes: Buffer): Decoded["encoding"] {
  const marked = Object.entries(MARKS).find(([mark]) => bytes.toString("hex", 0, 4).startsWith(mark));
  if (marked) return { name: marked[1], guessed: false };
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const utf16 = guessUtf16(sample);
  if (utf16) return { name: utf16, guessed: true };
  return isUtf8(bytes) ? { name: "UTF-8", guessed: false } : { name: guessLegacy(sample), guessed: true };
}

function isBinary(text: string): boolean {
  return text.includes("\0") || (text.match(CONTROL)?.length ?? 0) > Math.max(2, text.length / 50);
}

/** `named` is the encoding that the person gave, if they did. */
export function decodeText(bytes: Buffer, named?: string): Decoded {
  if (named && (!iconv.encodingExists(named) || /^(base64|hex)$/i.test(named))) {
    throw new AppError("invalid", "That encoding is not known. Give one such as UTF-8, windows-1250 or Shift_JIS.");
  }
  const encoding = named ? { name: named, guessed: false } : encodingOf(bytes);
  const text = iconv.decode(bytes, encoding.name).toWellFormed();
  if (!isBinary(text)) return { text, encoding };
  throw new AppError(
    "invalid",
    named
      ? `This file is not text in ${named}. Choose another encoding.`
      : "This file holds binary data, such as NUL bytes. A brief is Markdown, plain text, a Word file (.docx) or a PDF.",
  );
}
