import { lstat, readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { COPIES_FOLDER } from "@/lib/environments/toolchains/local-copies";
import { CACHES_FOLDER } from "@/lib/environments/cache-folder";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { removeSandboxFolder } from "@/lib/sessions/directory";

const DAY_MS = 24 * 3_600_000;

interface Entry {
  projectId: string;
  path: string;
}

/** This machine's caches and copies of environments, which can all be made again: those unused, or of deleted projects. */
export async function removeUnusedCaches(signal: AbortSignal): Promise<void> {
  const { dataDir, limits } = config();
  const entries = [
    ...(await cached(resolve(dataDir, CACHES_FOLDER))),
    ...(await copies(resolve(dataDir, COPIES_FOLDER))),
  ];
  const projects = await acrossOrganisations((tx) => tx.project.findMany({ select: { id: true } }));
  const existing = new Set(projects.map(({ id }) => id));

  for (const { projectId, path } of entries) {
    if (signal.aborted) return;
    // Each use sets this time.
    const usedAt = await lstat(path).then(
      ({ mtimeMs }) => mtimeMs,
      () => Infinity,
    );
    if (!existing.has(projectId) || Date.now() - usedAt > limits.cacheDays * DAY_MS) await removeSandboxFolder(path);
  }
}

async function cached(folder: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const orgId of await namesIn(folder)) {
    for (const projectId of await namesIn(join(folder, orgId))) {
      const cache = join(folder, orgId, projectId);
      for (const name of await namesIn(cache)) entries.push({ projectId, path: join(cache, name) });
    }
  }
  return entries;
}

async function copies(folder: string): Promise<Entry[]> {
  return (await namesIn(folder)).map((name) => ({ projectId: name.split(".")[1] ?? "", path: join(folder, name) }));
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}
