import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { BriefFile } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { listed } from "@/lib/core/text";
import { toMarkdown } from "../document";
import { blocksOf, type Line, linesOf } from "./layout";

interface Page {
  lines: Line[];
  /** How many characters could be read, without spaces. */
  characters: number;
  /** Some of what it shows could not be. */
  spoiled: boolean;
}

const MAX_PAGES = 2000;
const MAX_PAGES_NAMED = 30;
/** A page has far too little with fewer characters than this, or with less than a tenth of the usual page's. */
const FEWEST_CHARACTERS = 20;
/** Looking for lost fonts means drawing the page, so full pages are spared it. */
const FULL_PAGE_CHARACTERS = 1000;
const UNREADABLE = /[^\P{Cc}\s]|[\p{Co}\uFFFD]/gu;

// The legacy build is the one for Node. It is large, so only a PDF loads it.
const loadPdfJs = () => import("pdfjs-dist/legacy/build/pdf.mjs");

async function open(bytes: Buffer): Promise<PDFDocumentProxy> {
  const { getDocument, VerbosityLevel } = await loadPdfJs();
  const home = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
  const loading = getDocument({
    data: new Uint8Array(bytes),
    // Without these, text in a predefined character map, as much Japanese and Chinese is, silently goes missing.
    cMapUrl: join(home, "cmaps/"),
    standardFontDataUrl: join(home, "standard_fonts/"),
    isEvalSupported: false,
    maxImageSize: 0,
    verbosity: VerbosityLevel.ERRORS,
  });
  return loading.promise.catch((error: Error) => {
    throw new AppError(
      "invalid",
      error.name === "PasswordException"
        ? "This PDF needs a password. Save a copy without one."
        : "This PDF is damaged or was cut short. Save it again.",
    );
  });
}

/** Text in a font that could not be loaded is drawn with no glyphs. */
async function losesAFont(page: PDFPageProxy): Promise<boolean> {
  const { OPS } = await loadPdfJs();
  const { fnArray, argsArray } = await page.getOperatorList();
  return fnArray.some(
    (operator, index) => operator === OPS.showText && (argsArray[index] as unknown[][])[0]?.length === 0,
  );
}

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<Page> {
  try {
    const page = await pdf.getPage(number);
    const lines = linesOf((await page.getTextContent()).items.filter((item) => "str" in item));
    const shown = lines.map(({ text }) => text.replace(/\s/g, "")).join("");
    const characters = shown.replace(UNREADABLE, "").length;
    const spoiled = characters < shown.length * 0.9 || (characters < FULL_PAGE_CHARACTERS && (await losesAFont(page)));
    page.cleanup();
    return {
      lines: lines.map((line) => ({ ...line, text: line.text.replace(UNREADABLE, "\uFFFD") })),
      characters,
      spoiled,
    };
  } catch {
    return { lines: [], characters: 0, spoiled: true };
  }
}

function warningsAbout(pages: Page[]): string[] {
  const usual = pages.map(({ characters }) => characters).sort((a, b) => a - b)[pages.length >> 1] ?? 0;
  const least = Math.max(FEWEST_CHARACTERS, usual / 10);
  const thin = pages.flatMap(({ characters, spoiled }, index) =>
    spoiled || characters < least ? String(index + 1) : [],
  );
  if (thin.length === 0) return [];
  const more = thin.length - MAX_PAGES_NAMED;
  const named = listed(more > 0 ? [...thin.slice(0, MAX_PAGES_NAMED), `${more} more`] : thin);
  return [
    `Little or no text could be read on ${thin.length === 1 ? "page" : "pages"} ${named}. Pictures and scans are not read, so check that nothing is missing.`,
  ];
}

export async function readPdf(bytes: Buffer): Promise<BriefFile> {
  const pdf = await open(bytes);
  try {
    if (pdf.numPages > MAX_PAGES) throw new AppError("too_large", `A PDF may have at most ${MAX_PAGES} pages.`);
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
    if (pages.every(({ characters }) => characters === 0)) {
      throw new AppError(
        "invalid",
        "This PDF holds no text that can be read, so it is probably a scan. Run text recognition (OCR) on it, or use the document that it was made from.",
      );
    }
    const text = toMarkdown(blocksOf(pages.map(({ lines }) => lines)));
    return { format: "pdf", encoding: null, text, warnings: warningsAbout(pages) };
  } finally {
    await pdf.destroy();
  }
}
