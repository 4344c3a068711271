import { mkdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { config } from "@/lib/platform/config";
import { git, type Repository } from "./run-git";

export type { Repository };

function folderName(id: string): string {
  if (!/^[\w-]+$/.test(id)) throw new Error(`${JSON.stringify(id)} cannot name a repository's folder.`);
  return id;
}

const folderOf = (orgId: string) => resolve(config().repositoryDir, folderName(orgId));

export function repositoryOf(orgId: string, projectId: string): Repository {
  return { path: resolve(folderOf(orgId), `${folderName(projectId)}.git`) };
}

/** Leaves an existing repository as it is. */
export async function createRepository(repository: Repository): Promise<void> {
  await mkdir(repository.path, { recursive: true, mode: 0o700 });
  await git(repository, ["init", "--quiet", "--bare", "--template=", "--initial-branch=main"]);
}

export async function removeRepository(repository: Repository): Promise<void> {
  await rm(repository.path, { recursive: true, force: true, maxRetries: 3 });
}

/** All of the organisation's, with any that a crash left without a project. */
export function removeRepositoriesOf(orgId: string): Promise<void> {
  return removeRepository({ path: folderOf(orgId) });
}
