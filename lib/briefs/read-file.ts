import type { BriefFile } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { checkTextSize } from "@/lib/core/briefs/limits";
import { storableText } from "@/lib/core/text";
import { readDocx } from "./docx/read-docx";
import { readPdf } from "./pdf/read-pdf";
import { readText } from "./read-text";

export interface SavedFile {
  bytes: Buffer;
  filename?: string;
  encoding?: string;
}

const PICTURE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP)/s;

/** By how a file begins, since its name may be missing or wrong. */
const REFUSED: [RegExp, string][] = [
  [PICTURE, "This file is a picture, and text in pictures is not read. Paste or type its words instead."],
  [
    /^\xd0\xcf\x11\xe0/,
    "This is an old Office file (.doc), or one with a password. Save it as .docx without a password.",
  ],
  [/^\{\\rtf/, "This file is Rich Text (.rtf). Save it as .docx or as plain text."],
];

function readByFormat({ bytes, filename = "", encoding }: SavedFile): BriefFile | Promise<BriefFile> {
  const opening = bytes.toString("latin1", 0, 1024);
  const promised = /\.(pdf|docx)$/i.exec(filename)?.[1]?.toLowerCase();
  if (opening.startsWith("%PDF-") || (promised === "pdf" && opening.includes("%PDF-"))) return readPdf(bytes);
  if (opening.startsWith("PK\x03\x04")) return readDocx(bytes);
  const refused = REFUSED.find(([pattern]) => pattern.test(opening));
  if (refused) throw new AppError("invalid", refused[1]);
  if (promised && bytes.length > 0) {
    throw new AppError("invalid", `This file is named .${promised}, but is something else or damaged. Save it again.`);
  }
  return readText(bytes, encoding);
}

/** Takes whatever time and memory the file asks for, so the web app calls it only through `inReader`. */
export async function readFile(saved: SavedFile): Promise<BriefFile> {
  const file = await readByFormat(saved);
  const text = storableText(file.text);
  if (text.trim() === "") throw new AppError("invalid", ["This file holds no text.", ...file.warnings].join(" "));
  checkTextSize(text);
  return { ...file, text };
}
