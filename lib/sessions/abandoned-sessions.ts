import { readdir, stat } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { log } from "@/lib/platform/log";
import { EGRESS_SOCKET, openShortcut, removeSandboxFolder, SESSIONS_FOLDER } from "./directory";
import { passableFolder } from "./reachable";

/** A directory that has no socket is being made, unless it has stayed so for longer than a lease lasts. */
const SETTLING_MS = 20_000;

/** Removes the directories that dead workers left. Those of live workers stay, in whichever container they run. */
export async function removeAbandonedSessions(): Promise<void> {
  const folder = await passableFolder(SESSIONS_FOLDER);
  for (const name of await readdir(folder)) {
    const root = join(folder, name);
    try {
      if (await isAbandoned(root)) await removeSandboxFolder(root);
    } catch (error) {
      const closedMeanwhile = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (!closedMeanwhile) log.warn({ err: error, root }, "could not remove an abandoned session");
    }
  }
}

async function isAbandoned(root: string): Promise<boolean> {
  const shortcut = await openShortcut(root);
  const failure = await connectionFailure(join(shortcut.path, EGRESS_SOCKET)).finally(shortcut.close);
  if (failure === "ENOENT") return Date.now() - (await stat(root)).mtimeMs > SETTLING_MS;
  return failure === "ECONNREFUSED";
}

function connectionFailure(path: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(undefined);
    });
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code));
  });
}
