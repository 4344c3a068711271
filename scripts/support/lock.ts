import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";

/**
 * Returns what releases the lock, or nothing if another process held it throughout the wait. The kernel ties the lock
 * to our open file, so it outlives the `flock` program that takes it, and is never left behind by a killed process.
 */
export function lockFile(path: string, waitSeconds: number): (() => void) | undefined {
  const file = openSync(path, "a", 0o600);
  const { status, error } = spawnSync("flock", ["--wait", String(waitSeconds), "0"], { stdio: [file] });
  if (status === 0) return () => closeSync(file);
  closeSync(file);
  if (error) throw error;
  return undefined;
}
