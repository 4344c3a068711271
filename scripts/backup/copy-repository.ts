import { constants } from "node:fs";
import { copyFile, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "../support/refusal";

const MAX_PASSES = 10;

/** What git or Proofline is in the middle of writing. Of these, only a lock cannot be the name of a branch. */
const UNFINISHED = /\.lock$|^export-|^objects\/(.*\/)?\.?tmp[_-]/;

/**
 * Copies a repository that is in use. Git writes an object before any ref to it, and moves a ref or an object only
 * from a file of its own into a pack. So refs are read before objects, and loose ones before packed ones.
 */
export async function copyRepository(source: string, target: string): Promise<void> {
  async function copy(path: string, isFolder: boolean): Promise<boolean> {
    if (UNFINISHED.test(path)) return true;
    try {
      if (!isFolder) {
        await copyFile(join(source, path), join(target, path), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
        return true;
      }
      const entries = await readdir(join(source, path), { withFileTypes: true });
      await mkdir(join(target, path), { recursive: true, mode: 0o700 });
      let isWhole = true;
      for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name))) {
        isWhole = (await copy(join(path, entry.name), entry.isDirectory())) && isWhole;
      }
      return isWhole;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" && code !== "ENOENT") throw error;
      return code === "EEXIST";
    }
  }

  await copy("refs", true);
  await copy("packed-refs", false);
  const entries = await readdir(source, { withFileTypes: true });
  for (const entry of entries.filter(({ name }) => !["refs", "packed-refs", "objects"].includes(name))) {
    await copy(entry.name, entry.isDirectory());
  }
  // A file that vanished went into a pack, which this pass may have missed.
  for (let pass = 0; pass < MAX_PASSES; pass += 1) if (await copy("objects", true)) return;
  throw new Refusal(`${source} was repacked again and again while it was copied. Take the backup again.`);
}
