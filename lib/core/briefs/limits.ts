import { MAX_FILE_MEGABYTES, MAX_TEXT_MEGABYTES, MEGABYTE } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";

export const FILE_LIMIT = `A brief's file may be at most ${MAX_FILE_MEGABYTES} MB.`;
/** In characters. Every part's prompts carry all of the context. */
export const MAX_CONTEXT_LENGTH = 40_000;
const MAX_TEXT_BYTES = MAX_TEXT_MEGABYTES * MEGABYTE;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * MEGABYTE) throw new AppError("too_large", FILE_LIMIT);
}

export function isTooLong(text: string): boolean {
  return text.length > MAX_TEXT_BYTES || new TextEncoder().encode(text).length > MAX_TEXT_BYTES;
}

export function checkTextSize(text: string): void {
  if (!isTooLong(text)) return;
  throw new AppError(
    "too_large",
    `A brief may hold at most ${MAX_TEXT_MEGABYTES} MB of text. Divide it among several runs.`,
  );
}
