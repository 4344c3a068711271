import { chmod, lstat, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { handToSandbox, sandboxUser } from "./sandbox/user";
import type { Session } from "./session";

/**
 * Makes the folders that a session writes to exist, belong to it and be open to it. Returns the names of those that
 * were not. Each lies directly in the session's root, where nothing inside the sandbox can put a link.
 */
export async function mendDirectories({ paths }: Pick<Session, "paths">): Promise<string[]> {
  const folders = { workspace: paths.workspace, home: paths.home, "scratch folder": join(paths.root, "tmp") };
  const mended = [];
  for (const [name, path] of Object.entries(folders)) {
    if (await isSound(path)) continue;
    await mkdir(path, { recursive: true });
    await chmod(path, 0o700);
    await handToSandbox(path);
    mended.push(name);
  }
  return mended;
}

async function isSound(path: string): Promise<boolean> {
  const found = await lstat(path).catch(() => null);
  const owner = sandboxUser?.uid ?? process.getuid?.();
  return found !== null && found.isDirectory() && found.uid === owner && (found.mode & 0o700) === 0o700;
}
