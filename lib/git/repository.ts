import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { config } from "@/lib/platform/config";
import { git, type Repository } from "./run-git";

export type { Repository };

export function repositoryOf(orgId: string, projectId: string): Repository {
  const odd = [orgId, projectId].find((id) => !/^[\w-]+$/.test(id));
  if (odd !== undefined) throw new Error(`${JSON.stringify(odd)} cannot name a repository's folder.`);
  return { path: resolve(config().dataDir, join("repositories", orgId, `${projectId}.git`)) };
}

/** Leaves an existing repository as it is. */
export async function createRepository(repository: Repository): Promise<void> {
  await mkdir(repository.path, { recursive: true, mode: 0o700 });
  await git(repository, ["init", "--quiet", "--bare", "--template=", "--initial-branch=main"]);
}

export async function removeRepository(repository: Repository): Promise<void> {
  await rm(repository.path, { recursive: true, force: true, maxRetries: 3 });
}
