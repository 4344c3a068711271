import { AppError } from "@/lib/contracts/errors";
import type { PathView } from "@/lib/contracts/projects";
import { askGit } from "./memory";
import { git, objectId, records, runGit, type Repository } from "./run-git";
import { entriesOf } from "./trees";

/** Large enough for any lockfile. */
const MAX_READ_BYTES = 32 * 1024 * 1024;
const MAX_SHOWN_BYTES = 1024 * 1024;

interface Entry {
  mode: string;
  type: string;
  id: string;
  size: number;
  path: string;
}

/** Every path in the commit, symbolic links and submodules included. */
export async function listFiles(repository: Repository, commit: string): Promise<string[]> {
  return [...(await entriesOf(repository, commit)).keys()];
}

/** Null for anything but a regular text file of at most `maxBytes`. */
export async function readFile(
  repository: Repository,
  commit: string,
  path: string,
  maxBytes = MAX_READ_BYTES,
): Promise<string | null> {
  const entry = (await entriesOf(repository, commit)).get(path);
  return entry?.mode.startsWith("100") ? textOf(repository, entry.id, maxBytes) : null;
}

/** Where a symbolic link points. Null for anything else. */
export async function readLink(repository: Repository, commit: string, path: string): Promise<string | null> {
  const entry = (await entriesOf(repository, commit)).get(path);
  return entry?.mode === "120000" ? textOf(repository, entry.id, MAX_SHOWN_BYTES) : null;
}

/** A regular file of any kind, whose size is known before it is read. */
export async function findFile(
  repository: Repository,
  commit: string,
  path: string,
): Promise<{ size: number; read: () => Promise<Buffer> } | null> {
  const entry = await findEntry(repository, commit, path);
  if (!entry?.mode.startsWith("100")) return null;
  return { size: entry.size, read: async () => (await runGit(repository, ["cat-file", "blob", entry.id])).stdout };
}

/** The empty path is the root. A symbolic link reads as its target's name, and a submodule as an empty folder. */
export async function readPath(repository: Repository, commit: string, wanted: string): Promise<PathView> {
  const path = wanted.split("/").filter(Boolean).join("/");
  if (path === "") return folderView(path, await listEntries(repository, commit));
  const entry = await findEntry(repository, commit, path);
  if (!entry) throw new AppError("not_found", "There is no such file or folder.");
  if (entry.type !== "blob")
    return folderView(path, entry.type === "tree" ? await listEntries(repository, entry.id) : []);
  return { type: "file", path, size: entry.size, text: await textOf(repository, entry.id, MAX_SHOWN_BYTES) };
}

function folderView(path: string, entries: Entry[]): PathView {
  const folders = entries.filter((entry) => entry.type !== "blob");
  const files = entries.filter((entry) => entry.type === "blob");
  return {
    type: "folder",
    path,
    entries: [
      ...folders.map((entry) => ({ name: entry.path, type: "folder" as const, size: null })),
      ...files.map((entry) => ({ name: entry.path, type: "file" as const, size: entry.size })),
    ],
  };
}

async function findEntry(repository: Repository, commit: string, path: string): Promise<Entry | undefined> {
  if (path.includes("\0") || path.split("/").some((part) => ["", ".", ".."].includes(part))) return undefined;
  return (await listEntries(repository, commit, [path])).find((entry) => entry.path === path);
}

async function listEntries(repository: Repository, tree: string, paths: string[] = []): Promise<Entry[]> {
  const listing = await git(repository, ["ls-tree", "-z", "--long", objectId(tree), "--", ...paths]);
  return records(listing).map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", type = "", id = "", size] = record.slice(0, tab).split(/ +/);
    return { mode, type, id, size: Number(size), path: record.slice(tab + 1) };
  });
}

async function textOf(repository: Repository, blob: string, maxBytes: number): Promise<string | null> {
  const { stdout, cut } = await askGit(repository, ["cat-file", "blob", blob], { cutAt: maxBytes });
  return cut || stdout.includes(0) ? null : stdout.toString();
}
