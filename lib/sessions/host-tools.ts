import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import type { Tool } from "@/lib/contracts/environment";
import type { HostTool } from "@/lib/environments/toolchains/plan";
import { RECIPES } from "@/lib/environments/toolchains/tools";
import { versionIn } from "@/lib/environments/toolchains/versions";
import { isSystemPath } from "./sandbox/options";
import { SYSTEM_PATH } from "./toolchain";

const POSTGRES_VERSIONS = "/usr/lib/postgresql";
const PROBE_TIMEOUT_MS = 30_000;

/** By a program's path and time, so that what the operator installs or upgrades counts at once. */
const versions = new Map<string, Promise<string | null>>();

/** The worker's own installations of a tool that a sandbox can see. A package manager is never taken from the host. */
export async function hostTools(tool: Tool): Promise<HostTool[]> {
  if (tool === "node") return [{ version: process.versions.node, folder: null }];
  const { probe, conda } = RECIPES[tool];
  if (!conda) return [];

  const [name, ...args] = probe;
  const has = (folder: string) => existsSync(join(folder, name)) && isSystemPath(realpathSync(join(folder, name)));
  const onPath = SYSTEM_PATH.split(":").find(has);
  const found: HostTool[] = [];
  for (const folder of [...(onPath ? [onPath] : []), ...foldersOffThePath(tool).filter(has)]) {
    const version = await versionOf(join(folder, name), args);
    if (version) found.push({ version, folder: folder === onPath ? null : folder });
  }
  return found;
}

function foldersOffThePath(tool: Tool): string[] {
  if (tool === "go") return ["/usr/local/go/bin"];
  if (tool !== "postgres" || !existsSync(POSTGRES_VERSIONS)) return [];
  const newestFirst = readdirSync(POSTGRES_VERSIONS).sort((a, b) => Number(b) - Number(a));
  return newestFirst.map((major) => join(POSTGRES_VERSIONS, major, "bin"));
}

function versionOf(program: string, args: string[]): Promise<string | null> {
  const key = `${program} ${statSync(program).mtimeMs}`;
  const options = { cwd: "/", extendEnv: false, all: true, timeout: PROBE_TIMEOUT_MS } as const;
  const version =
    versions.get(key) ??
    execa(program, args, options).then(
      ({ all }) => versionIn(all),
      () => (versions.delete(key), null),
    );
  versions.set(key, version);
  return version;
}

export function findMicromamba(): string | null {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, "micromamba")).find((path) => existsSync(path)) ?? null;
}
