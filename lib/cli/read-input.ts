import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { checkFileSize } from "@/lib/core/briefs/limits";

const WHY: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you may not read it",
};

/** A file's bytes, or for `-` those of standard input. */
export async function readInput(path: string): Promise<Buffer<ArrayBuffer>> {
  try {
    return await readWithinLimit(path === "-" ? process.stdin : createReadStream(path));
  } catch (error) {
    if (isAppError(error)) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new AppError("invalid", `${path} cannot be read: ${WHY[code] ?? message}.`);
  }
}

/** Counted as it arrives, because a pipe has no size and may have no end. */
async function readWithinLimit(stream: Readable): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    checkFileSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
