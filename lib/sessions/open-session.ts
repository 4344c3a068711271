import { join } from "node:path";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { choreRunner } from "./chores";
import { makeSessionDirectory, openShortcut, removeSessionDirectory } from "./directory";
import { startEgressProxy } from "./egress/proxy";
import { operatorRegistries } from "./egress/registries";
import { restoreHome, saveHome } from "./home";
import { launchPlanner } from "./launches";
import { bubblewrap } from "./sandbox/bubblewrap";
import { sandboxGroup } from "./sandbox/group";
import { CHECKS, HOME, type Session, type SessionOptions } from "./session";
import { captureWorkspace } from "./workspace/capture";
import { checkOut, restoreWorkspace } from "./workspace/checkout";
import { writeFiles } from "./write-files";

/** The caller must `close` the session, however it ends. `registries` says where installs may go. */
export async function openSession(options: SessionOptions, registries = operatorRegistries): Promise<Session> {
  const { repository, commit, head = commit, writable, criteriaFiles, signal, onRefused } = options;
  signal.throwIfAborted();
  const directory = await makeSessionDirectory();
  const closing = new AbortController();
  const launches = sandboxGroup(bubblewrap, [signal, closing.signal]);
  const chores = sandboxGroup(bubblewrap, [closing.signal]);
  const runChore = choreRunner(chores, directory);

  const cleanUps: (() => Promise<unknown>)[] = [() => removeSessionDirectory(directory.root)];
  async function close(): Promise<void> {
    closing.abort(new Error("The session is closed."));
    await Promise.all([launches.stopAll(), chores.stopAll()]);
    for (const cleanUp of cleanUps.splice(0).reverse()) {
      await cleanUp().catch((error: unknown) => log.warn({ err: error }, "could not clean up after a session"));
    }
  }

  try {
    const shortcut = await openShortcut(directory.root);
    cleanUps.push(shortcut.close);
    const egress = await startEgressProxy({ folder: shortcut.path, registries, onRefused });
    cleanUps.push(egress.close);
    await checkOut(runChore, repository, commit, head);
    await writeFiles(runChore, CHECKS, criteriaFiles, "755");
    const plan = launchPlanner({ directory, writable, egress, registries, runChore });

    return {
      paths: { root: directory.root, workspace: directory.workspace, home: directory.home },
      start: async (launch) => launches.start(await plan(launch)),
      newSocketPath: () => join(shortcut.path, `${newId("socket")}.sock`),
      writeHome: (files) => writeFiles(runChore, HOME, files),
      async saveHome(paths) {
        await launches.stopAll();
        return saveHome(runChore, repository, paths);
      },
      restoreHome: (blob) => restoreHome(runChore, repository, blob),
      restoreWorkspace: (overlays) => restoreWorkspace(runChore, commit, overlays),
      async captureWorkspace({ parent, message }) {
        await launches.stopAll();
        return captureWorkspace(runChore, repository, { start: commit, parent, message });
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
