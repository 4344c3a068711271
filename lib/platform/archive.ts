import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Pack, pack } from "tar-stream";

export interface ArchivedFile {
  name: string;
  size: number;
  content: Readable;
}

/** A `.tar.gz`. The next file is asked for only once the last has been written, so one at a time is held. */
export async function* archiveOf(files: AsyncIterable<ArchivedFile>): AsyncGenerator<Uint8Array> {
  const tar = pack();
  const gzip = createGzip();
  Promise.all([fill(tar, files), pipeline(tar, gzip)]).catch((error: Error) => gzip.destroy(error));
  yield* gzip;
}

async function fill(tar: Pack, files: AsyncIterable<ArchivedFile>): Promise<void> {
  for await (const { content, ...header } of files) await pipeline(content, tar.entry(header));
  tar.finalize();
}
