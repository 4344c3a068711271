import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";

/** Git holds a ref's lock for milliseconds. One that is older than this was left by a git that was killed. */
export const REF_LOCK_PATIENCE_MS = 5000;
/** Packing holds its lock while it writes every ref. */
const PACKING_PATIENCE_MS = 10 * 60_000;

export function isLockFailure(gitsWords: string): boolean {
  return /Unable to create '.*\.lock': File exists/.test(gitsWords);
}

/** Git itself never does this, and the ref would stay where it is for ever. */
export async function removeStaleLocks({ path }: { path: string }, under = "refs"): Promise<void> {
  // Or Next takes a path that it cannot foresee for one in the project, and traces all of that.
  const inside = (name: string) => join(/* turbopackIgnore: true */ path, name);
  const names = await readdir(inside(under), { recursive: true }).catch(() => []);
  const locks = names.filter((name) => name.endsWith(".lock")).map((name) => `${under}/${name}`);
  await Promise.all([
    // Moving the default branch locks HEAD too.
    ...["HEAD.lock", ...locks].map((lock) => removeIfStale(inside(lock), REF_LOCK_PATIENCE_MS)),
    removeIfStale(inside("packed-refs.lock"), PACKING_PATIENCE_MS),
  ]);
}

async function removeIfStale(lock: string, patienceMs: number): Promise<void> {
  const found = await stat(lock).catch(() => null);
  if (found && Date.now() - found.mtimeMs >= patienceMs) await rm(lock, { force: true });
}
