import { createReadStream, createWriteStream } from "node:fs";
import { chmod, link, open, utimes } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Cache, entryName, writeEntry } from "@/lib/environments/cache-folder";
import { exportPack, indexPack } from "@/lib/git/objects";
import type { Repository } from "@/lib/git/repository";
import { log } from "@/lib/platform/log";
import { makeFolder } from "../directory";

const CHECKSUM_BYTES = 20;

const underWay = new Map<string, Promise<void>>();

/** A commit that many sessions descend from. All that it reaches is packed once, and each of them may read it. */
export interface SharedHistory {
  commit: string;
  cache: Cache;
}

/** Makes `folder` a store of git objects. Its files are the cache's own, so no sandbox may ever mount it writable. */
export async function lendHistory(
  repository: Repository,
  { commit, cache }: SharedHistory,
  folder: string,
): Promise<void> {
  const [pack, index] = [join(folder, "pack/history.pack"), join(folder, "pack/history.idx")];
  await makeFolder(join(folder, "pack"));
  await borrowOrMake(cache, entryName("history", commit), pack, () =>
    pipeline(exportPack(repository, [commit]), createWriteStream(pack)),
  );
  // The same objects are not always packed in the same way, and an index fits only one pack.
  await borrowOrMake(cache, entryName("index", await checksumOf(pack)), index, () => indexPack(repository, pack));
}

/** Sessions that open together wait for the first of them, so that a history is not packed once for each. */
async function borrowOrMake(cache: Cache, name: string, path: string, make: () => Promise<void>): Promise<void> {
  const entry = join(cache.folder, name);
  const provide = () => linkOrMake(cache, name, path, make);
  const first = underWay.get(entry);
  if (first) return first.then(provide, provide);
  const providing = provide().finally(() => underWay.delete(entry));
  underWay.set(entry, providing);
  return providing;
}

/** A hard link costs nothing, and outlasts the entry's eviction. */
async function linkOrMake(cache: Cache, name: string, path: string, make: () => Promise<void>): Promise<void> {
  const isLinked = await link(join(cache.folder, name), path).then(
    () => true,
    () => false,
  );
  if (isLinked) {
    await utimes(path, new Date(), new Date());
  } else {
    await make();
    await writeEntry(cache, name, createReadStream(path)).catch((error: unknown) =>
      log.info({ err: error }, "A history could not be cached"),
    );
  }
  await chmod(path, 0o444);
}

async function checksumOf(pack: string): Promise<string> {
  const file = await open(pack);
  try {
    const position = (await file.stat()).size - CHECKSUM_BYTES;
    return (await file.read({ buffer: Buffer.alloc(CHECKSUM_BYTES), position })).buffer.toString("hex");
  } finally {
    await file.close();
  }
}
