import type { CommitFiles, Folder } from "@/lib/checks/detection/ecosystem";

/** Where a session keeps the pnpm, Yarn or Bun that it has fetched, relative to the home. */
export const MANAGERS_FOLDER = ".cache/package-managers";

export const NODE_VARIABLES = /^((p?npm|bun)_config_|YARN_|NODE_ENV$)/i;

export interface InstallFile {
  path: string;
  content: string;
}

/**
 * An install in two halves: one that runs nobody's code and can be shared, and one that each session does itself.
 * A path is relative to the install's directory, or begins with `~/`.
 */
export interface Halves {
  /** The lockfile and the manifests. With `settings`, all that the first half is shown. */
  inputs: string[];
  settings: string[];
  /** The names of the variables that change what the tool fetches, or from where. */
  variables: RegExp;
  withoutScripts: string;
  scripts: string;
  /** What the first half leaves for the second. */
  kept: string[];
  /** Where the first half keeps what it downloads, for the next one with other inputs. */
  downloads: string[];
  /** What the downloads depend on beside `settings`, for a tool that does not file them by their hashes. */
  sources?: string[];
  /** No lockfile says which version it gets of every package. */
  floating?: true;
}

/** Null for a command that is not this tool's plain install, or an install that cannot do without running code. */
export type Installer = (command: string, folder: Folder) => Halves | null | Promise<Halves | null>;

export interface SplitInstall extends Omit<Halves, "inputs" | "settings" | "variables"> {
  directory: string;
  /** By their paths in the repository. */
  files: InstallFile[];
  settings: InstallFile[];
}

/** Null if one that exists cannot be read as text. */
export async function readAll(commit: CommitFiles, paths: string[]): Promise<InstallFile[] | null> {
  const files = [];
  for (const path of new Set(paths.filter((wanted) => commit.paths.includes(wanted)))) {
    const content = await commit.read(path);
    if (content === null) return null;
    files.push({ path, content });
  }
  return files;
}
