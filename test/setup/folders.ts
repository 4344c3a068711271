import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Traversable by all, since under root both Postgres and sandboxes run as other users. */
export function makeFolder() {
  const folder = mkdtempSync(join(tmpdir(), "proofline-"));
  chmodSync(folder, 0o711);
  return folder;
}

export function removeFolder(folder) {
  // An ordinary user cannot empty a folder that a test left read-only.
  spawnSync("chmod", ["-R", "u+rwX", folder]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
