import { type CommitFiles, type Folder, folderAt } from "@/lib/checks/detection/ecosystem";
import { parseManifest } from "@/lib/checks/detection/manifest";
import type { NamedCheck } from "@/lib/contracts/environment";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { asNamedCheck } from "@/lib/core/environment/left-out";

const CALLS_DOCKER = /(^|[\s;&|(])(docker(-compose)?|podman)\s/;
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: run)? ([\w:.-]+)/g;
const MANIFEST = /^(package\.json|pyproject\.toml|requirements[\w-]*\.txt|go\.mod|Cargo\.toml)$/;
const STARTS_CONTAINERS = /testcontainers|dockertest|pytest-docker/;

/** Those whose command calls Docker, directly or through scripts, and suites whose dependencies start containers. */
export async function checksNeedingDocker(files: CommitFiles, checks: ProjectCheck[]): Promise<NamedCheck[]> {
  const found: NamedCheck[] = [];
  for (const check of checks.filter(({ kind }) => kind !== "install").map(asNamedCheck)) {
    const folder = folderAt(files, check.directory);
    if ((await callsDocker(folder, check.command)) || (check.kind === "test" && (await startsContainers(folder))))
      found.push(check);
  }
  return found;
}

async function callsDocker(folder: Folder, command: string): Promise<boolean> {
  const scripts = new Map(Object.entries(parseManifest(await folder.read("package.json"))?.scripts ?? {}));
  const reached = new Set([command]);
  for (const text of reached) {
    for (const [, name] of text.matchAll(RUNS_SCRIPT)) {
      for (const when of ["pre", "", "post"]) reached.add(scripts.get(when + name) ?? "");
    }
  }
  return [...reached].some((text) => CALLS_DOCKER.test(text));
}

async function startsContainers({ paths, read }: Folder): Promise<boolean> {
  const manifests = await Promise.all(paths.filter((path) => MANIFEST.test(path)).map(read));
  return manifests.some((text) => STARTS_CONTAINERS.test(text ?? ""));
}
