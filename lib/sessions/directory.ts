import { mkdir, open, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { newId } from "@/lib/platform/ids";
import { passableFolder } from "./reachable";
import type { Mount } from "./sandbox/driver";
import { handToSandbox } from "./sandbox/user";

export const SESSIONS_FOLDER = "sessions";
/** Listens for as long as the session lives, which is how other workers can tell that it does. */
export const EGRESS_SOCKET = "egress.sock";

const FOLDERS = ["workspace", "home", "checks", "git", "history", "tmp"] as const;

/** `root` itself is never mounted, so what lies directly in it can be trusted. */
export type SessionDirectory = Record<"root" | (typeof FOLDERS)[number], string>;

export async function makeSessionDirectory(): Promise<SessionDirectory> {
  const root = join(await passableFolder(SESSIONS_FOLDER), newId("session"));
  const folders = Object.fromEntries(FOLDERS.map((name) => [name, join(root, name)]));
  await makeFolder(root);
  await Promise.all(Object.values(folders).map(makeFolder));
  return { root, ...folders } as SessionDirectory;
}

export async function makeEntrance({ root }: SessionDirectory): Promise<string> {
  const path = join(root, newId("entrance"));
  await makeFolder(path);
  return path;
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { mode: 0o700 });
  await handToSandbox(path);
}

/** Writes files that are to appear inside, read-only, at the given paths. */
export function provideFiles(
  directory: SessionDirectory,
  files: Record<string, string>,
  mode = 0o644,
): Promise<Mount[]> {
  return Promise.all(
    Object.entries(files).map(async ([target, content]) => {
      const source = join(directory.root, newId("file"));
      await writeFile(source, content, { mode });
      await handToSandbox(source);
      return { source, target };
    }),
  );
}

/** A socket's path may have 107 bytes at most. Through an open descriptor, any folder has a short one. */
export async function openShortcut(folder: string): Promise<{ path: string; close(): Promise<void> }> {
  const handle = await open(folder, "r");
  return { path: `/proc/${process.pid}/fd/${handle.fd}`, close: () => handle.close() };
}

/** These programs follow no link and manage any depth. A session may have left folders that it cannot itself write. */
export async function removeSandboxFolder(root: string): Promise<void> {
  if (!(await execa("rm", ["-rf", "--", root], { reject: false })).failed) return;
  await execa("chmod", ["-R", "u+rwX", "--", root], { reject: false });
  await execa("rm", ["-rf", "--", root]);
}
