import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { config } from "@/lib/platform/config";
import { SandboxError } from "./sandbox/driver";
import { sandboxUser } from "./sandbox/user";

const OTHERS_READ = 0o004;
const OTHERS_ENTER = 0o001;

const copies = new Map<string, Promise<string>>();

/** A folder in the data folder that the sandbox's user can pass through, but not list. */
export async function passableFolder(name: string): Promise<string> {
  await fs.mkdir(resolve(config().dataDir, name), { recursive: true, mode: 0o700 });
  const folder = await fs.realpath(resolve(config().dataDir, name));
  if (!sandboxUser) return folder;
  for (const path of [config().dataDir, folder]) {
    const { mode } = await fs.stat(path);
    if (!(mode & OTHERS_ENTER)) await fs.chmod(path, mode | OTHERS_ENTER);
  }
  const closed = await closedAncestor(folder);
  if (closed) {
    throw new SandboxError(
      `Sandboxes never run as root, and no other user may enter ${closed}. Set PROOFLINE_DATA_DIR to a folder outside it.`,
    );
  }
  return folder;
}

/** The file or folder itself if the sandbox's user can read it; otherwise a copy in the data folder, made once. */
export async function reachable(source: string, placeForCopies = () => passableFolder("tools")): Promise<string> {
  const path = await fs.realpath(source);
  if (!sandboxUser) return path;
  const { mode, ino, size, mtimeMs } = await fs.stat(path);
  if (mode & OTHERS_READ && !(await closedAncestor(path))) return path;

  const version = createHash("sha256").update([path, ino, size, mtimeMs].join("\0")).digest("hex").slice(0, 24);
  const copy = join(await placeForCopies(), version);
  if (existsSync(copy)) return copy;
  const copying = copies.get(copy) ?? publishCopy(path, copy).finally(() => copies.delete(copy));
  copies.set(copy, copying);
  return copying;
}

async function closedAncestor(path: string): Promise<string | null> {
  const parent = dirname(path);
  if (parent === path) return null;
  return (await fs.stat(parent)).mode & OTHERS_ENTER ? closedAncestor(parent) : parent;
}

/** The copy appears whole or not at all, and another worker may get there first. */
async function publishCopy(source: string, copy: string): Promise<string> {
  const scratch = await fs.mkdtemp(`${copy}-`);
  try {
    await copyReadable(source, join(scratch, "copy"));
    await fs.rename(join(scratch, "copy"), copy);
  } catch (error) {
    if (!existsSync(copy)) throw error;
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
  return copy;
}

async function copyReadable(source: string, target: string): Promise<void> {
  const entry = await fs.lstat(source);
  if (entry.isSymbolicLink()) return fs.symlink(await fs.readlink(source), target);
  const mode = entry.mode & 0o100 ? 0o755 : 0o644;
  if (entry.isDirectory()) {
    await fs.mkdir(target);
    await Promise.all((await fs.readdir(source)).map((name) => copyReadable(join(source, name), join(target, name))));
    return fs.chmod(target, mode);
  }
  const copyFile = (): Promise<void> => fs.copyFile(source, target).then(() => fs.chmod(target, mode));
  // A hard link costs nothing, but shares the original's permissions and cannot cross file systems.
  return (entry.mode & mode) === mode ? fs.link(source, target).catch(copyFile) : copyFile();
}
