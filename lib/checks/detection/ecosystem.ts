import { posix } from "node:path";
import type { CheckKind } from "@/lib/contracts/words";

export interface CommitFiles {
  /** Every file of the commit. */
  paths: string[];
  /** Null where there is no such text file. */
  read: (path: string) => Promise<string | null>;
}

export type Commands = Partial<Record<CheckKind, string | false>>;

/** One folder of a commit. Names and `paths` are relative to it. */
export interface Folder extends CommitFiles {
  has: (name: string) => boolean;
}

export interface Project {
  commands: Commands;
  /** What is left to check in a folder at `path` below, if that belongs to this project. Null if it stands alone. */
  member?: (folder: Folder, path: string) => Project | Promise<Project> | null;
}

export const NOTHING_MORE: Project = { commands: {} };

export interface Ecosystem {
  /** A folder that holds a file of such a name is a project. */
  marker: RegExp;
  /** Whether the root is a project even without a marker. */
  impliedAtRoot?: (paths: string[]) => boolean;
  detect: (folder: Folder) => Promise<Project>;
}

export function folderAt({ paths, read }: CommitFiles, directory: string): Folder {
  const prefix = directory && `${directory}/`;
  const inside = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const names = new Set(inside);
  return {
    paths: inside,
    has: (name) => names.has(name),
    read: async (name) => (names.has(name) ? read(posix.join(directory, name)) : null),
  };
}
