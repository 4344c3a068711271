import { readdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { config } from "@/lib/platform/config";

/** In the data folder: this machine's copies of built environments. */
export const COPIES_FOLDER = "environments";

export function copyName(...ids: [orgId: string, projectId: string, buildId: string]): string {
  return ids.join(".");
}

/** A project's, or all of an organisation's. Other machines remove theirs once they have lain unused. */
export async function removeEnvironmentCopies(...ids: [orgId: string, projectId?: string]): Promise<void> {
  const folder = resolve(config().dataDir, COPIES_FOLDER);
  const names = await readdir(folder).catch(() => []);
  for (const name of names.filter((name) => name.startsWith(`${ids.join(".")}.`))) {
    await rm(resolve(folder, name), { recursive: true, force: true });
  }
}
