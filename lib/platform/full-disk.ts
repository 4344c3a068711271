import { statfs } from "node:fs/promises";
import { config } from "./config";

/** Work stops this far short of the end, so that there is still room to snapshot it. */
const RESERVE_MEGABYTES = 100;

export class FullDisk extends Error {}

/** Null while sessions and repositories both have room. */
export async function findFullDisk(): Promise<FullDisk | null> {
  const { dataDir, repositoryDir } = config();
  const [ownIsFull, storeIsFull] = await Promise.all([isFull(dataDir), isFull(repositoryDir)]);
  if (!ownIsFull && !storeIsFull) return null;
  const disk = ownIsFull ? "The worker's disk" : "The repository store";
  return new FullDisk(`${disk} is full: less than ${RESERVE_MEGABYTES} MB are free.`);
}

/** A folder that is yet to be made, or whose file system gives no size, is taken to have room. */
async function isFull(folder: string): Promise<boolean> {
  const disk = await statfs(folder).catch(() => null);
  return disk !== null && disk.blocks > 0 && disk.bavail * disk.bsize < RESERVE_MEGABYTES * 1024 * 1024;
}

/** Node, git and Postgres all pass on the system's own words. */
export function isOutOfSpace(error: unknown): boolean {
  return error instanceof Error && /no space left on device|disk quota exceeded|out of diskspace/i.test(error.message);
}
