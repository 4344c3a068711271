import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import * as fs from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { config } from "@/lib/platform/config";

/** In the data folder. */
export const CACHES_FOLDER = "caches";

const GIGABYTE = 1024 ** 3;
const PARTIAL = ".partial";
/** A file that is being written grows all the time. One that has not for this long was left by a crash. */
const ABANDONED_MS = 60 * 60_000;

/** One project's cache: files that appear whole or not at all, and that no sandbox can reach. */
export interface Cache {
  folder: string;
  maxBytes: number;
  maxEntries: number;
}

export function cacheOf(orgId: string, projectId: string): Cache {
  return { folder: folderOf(orgId, projectId), maxBytes: 4 * GIGABYTE, maxEntries: 1000 };
}

/** A project's cache, or all of an organisation's. */
export async function removeCaches(orgId: string, projectId?: string): Promise<void> {
  await fs.rm(projectId ? folderOf(orgId, projectId) : folderOf(orgId), { recursive: true, force: true });
}

function folderOf(...ids: string[]): string {
  const odd = ids.find((id) => !/^[\w-]+$/.test(id));
  if (odd !== undefined) throw new Error(`${JSON.stringify(odd)} cannot name a cache's folder.`);
  return resolve(config().dataDir, CACHES_FOLDER, ...ids);
}

/** `inputs` is everything that the entry's content depends on. */
export function entryName(kind: string, inputs: unknown): string {
  return `${kind}-${createHash("sha256").update(JSON.stringify(inputs)).digest("hex")}`;
}

/** Null if there is none. Once it is open, it can be read to its end even if it is replaced or evicted. */
export async function readEntry({ folder }: Cache, name: string): Promise<Readable | null> {
  const handle = await fs.open(join(folder, name)).catch(nullIfMissing);
  await handle?.utimes(new Date(), new Date());
  return handle?.createReadStream() ?? null;
}

/** Keeps nothing if `content` fails, or would take more than half of the cache. */
export async function writeEntry(cache: Cache, name: string, content: AsyncIterable<Buffer>): Promise<void> {
  const partial = join(cache.folder, randomUUID() + PARTIAL);
  await fs.mkdir(cache.folder, { recursive: true, mode: 0o700 });
  try {
    await pipeline(limited(content, cache.maxBytes / 2), createWriteStream(partial, { flush: true }));
    await fs.rename(partial, join(cache.folder, name));
  } finally {
    await fs.rm(partial, { force: true });
  }
  await evict(cache);
}

export async function removeEntry({ folder }: Cache, name: string): Promise<void> {
  await fs.rm(join(folder, name), { force: true });
}

async function* limited(content: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`A cache's entry may have ${maxBytes} bytes at most.`);
    yield chunk;
  }
}

/** What was used longest ago goes first. */
async function evict(cache: Cache): Promise<void> {
  const entries = [];
  for (const name of await fs.readdir(cache.folder)) {
    const stats = await fs.stat(join(cache.folder, name)).catch(nullIfMissing);
    if (!stats) continue;
    if (!name.endsWith(PARTIAL)) entries.push({ name, size: stats.size, usedAt: stats.mtimeMs });
    else if (Date.now() - stats.mtimeMs > ABANDONED_MS) await removeEntry(cache, name);
  }
  let total = 0;
  for (const [index, { name, size }] of entries.toSorted((a, b) => b.usedAt - a.usedAt).entries()) {
    total += size;
    if (total > cache.maxBytes || index >= cache.maxEntries) await removeEntry(cache, name);
  }
}

function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code !== "ENOENT") throw error;
  return null;
}
