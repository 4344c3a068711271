import { statfs } from "node:fs/promises";
import { bytesOnDisk } from "@/lib/platform/disk-use";

/** What others delete can hide what a session writes, so it is measured this often in any case. */
const MEASURE_ANYWAY_MS = 30_000;

interface Watched {
  folders: string[];
  limit: number;
  /** What the session holds that no folder shows. */
  unseen(): Promise<number>;
}

/**
 * Gives a function that says whether the folders have reached the limit. Walking them is dear, so it does that only
 * once the whole disk has lost as much free room as the session had left.
 */
export function watchDisk({ folders, limit, unseen }: Watched): () => Promise<boolean> {
  const freeRoom = () =>
    statfs(folders[0] ?? "/").then(
      ({ bfree, bsize }) => bfree * bsize,
      () => 0,
    );
  let lastFree = freeRoom();
  let atMost = 0;
  let measuredAt = Date.now();

  async function look(): Promise<boolean> {
    const before = await lastFree;
    lastFree = freeRoom();
    atMost += Math.max(0, before - (await lastFree));
    if (atMost < limit && Date.now() - measuredAt < MEASURE_ANYWAY_MS) return false;

    const sizes = await Promise.all([unseen(), ...folders.map((folder) => bytesOnDisk(folder, { untrusted: true }))]);
    atMost = sizes.reduce((total, size) => total + size);
    measuredAt = Date.now();
    return atMost >= limit;
  }

  let latest = Promise.resolve(false);
  return () => (latest = latest.then(look, look));
}
