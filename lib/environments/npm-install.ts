import { posix } from "node:path";
import { z } from "zod";
import type { CommitFiles } from "@/lib/checks/detection/ecosystem";
import type { ProjectCheck } from "@/lib/contracts/projects";

/** npm prefers the first. */
const LOCKFILES = ["npm-shrinkwrap.json", "package-lock.json"];
const PLAIN_INSTALL = /^npm ci( --(no-audit|no-fund|legacy-peer-deps))*$/;

const lockfileSchema = z.object({
  packages: z.record(z.string(), z.object({ resolved: z.string().optional(), link: z.boolean().optional() })),
});

/** An install in two halves: one that runs nobody's code and can be shared, and one that each session does itself. */
export interface SplitInstall {
  directory: string;
  /** All that the first half depends on, and all that it is shown. */
  files: { path: string; content: string }[];
  withoutScripts: string;
  scripts: string;
  /** What the first half leaves, relative to `directory`. */
  folders: string[];
  /** Where it keeps what it downloads, relative to the home. */
  downloads: string;
}

/** Null when the install has nothing to fetch, is not pinned by a lockfile, or cannot do without running code. */
export async function splitInstall(
  { command, directory = "" }: Pick<ProjectCheck, "command" | "directory">,
  commit: CommitFiles,
): Promise<SplitInstall | null> {
  if (!PLAIN_INSTALL.test(command) || commit.paths.some((path) => /(^|\/)node_modules\//.test(path))) return null;
  const inDirectory = (path: string) => posix.join(directory, path);
  const lockfile = LOCKFILES.map(inDirectory).find((path) => commit.paths.includes(path));
  const packages = packagesIn(lockfile ? await commit.read(lockfile) : null);
  const own = packages.map(([path]) => path).filter((path) => !path.includes("node_modules/"));
  // A package from git is built as it is fetched, and one from a file is not among the manifests.
  const isFetched = packages.every(([, { resolved, link }]) => link || !resolved || /^https?:/.test(resolved));
  if (!lockfile || own.length === packages.length || !isFetched || own.some((path) => path.startsWith("..")))
    return null;

  // Every manifest counts, since a new one may be a workspace that the lockfile lacks.
  const manifests = commit.paths.filter((path) => posix.basename(path) === "package.json");
  const files = [];
  for (const path of [lockfile, inDirectory(".npmrc"), ...manifests]) {
    const content = await commit.read(path);
    if (content !== null) files.push({ path, content });
    else if (commit.paths.includes(path)) return null;
  }
  return {
    directory,
    files,
    withoutScripts: `${command} --ignore-scripts --git=false --prefer-offline --cache ~/.npm`,
    // A rebuild runs every install script, the project's own too. Only `prepare` is left of what `npm ci` would run.
    scripts: "npm rebuild && npm run prepare --if-present",
    folders: own.map((path) => posix.join(path, "node_modules")),
    downloads: ".npm/_cacache",
  };
}

function packagesIn(lockfile: string | null): [string, { resolved?: string; link?: boolean }][] {
  try {
    return Object.entries(lockfileSchema.parse(JSON.parse(lockfile ?? "")).packages);
  } catch {
    return [];
  }
}
