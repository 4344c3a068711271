import { join } from "node:path";
import { readFile } from "@/lib/git/files";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { provideBrowser } from "./browser";
import { choreRunner } from "./chores";
import { makeSessionDirectory, openShortcut, removeSandboxFolder } from "./directory";
import { startEgressProxy } from "./egress/proxy";
import { operatorRegistries } from "./egress/registries";
import { filesAddedBy } from "./generated-files";
import { restoreHome, saveHome } from "./home";
import { launchPlanner } from "./launches";
import { withRedactedOutput } from "./redacted-output";
import { bubblewrap } from "./sandbox/bubblewrap";
import type { Neighbour, SandboxProcess } from "./sandbox/driver";
import { type SandboxGroup, sandboxGroup } from "./sandbox/group";
import { HOME, type Launch, type Session, type SessionFile, type SessionOptions, WORKSPACE } from "./session";
import { hostEnvironment } from "./toolchain";
import { captureWorkspace } from "./workspace/capture";
import { checkOut, restoreTracked } from "./workspace/checkout";
import { lendHistory } from "./workspace/history";
import { insidePath, writeFiles, writeFreshFiles } from "./write-files";
import { guardSession } from "./limits/guard-session";

/** The caller must `close` the session, however it ends. `registries` says where installs may go. */
export async function openSession(options: SessionOptions, registries = operatorRegistries): Promise<Session> {
  const { repository, commit, head = commit, history, writable, criteriaFiles, signal, network } = options;
  const { environment = hostEnvironment(), building = false, variables = {}, files = [], secrets = [] } = options;
  signal.throwIfAborted();
  const directory = await makeSessionDirectory();
  const closing = new AbortController();
  const guard = guardSession(
    bubblewrap,
    building && environment.folder ? [directory.root, environment.folder] : [directory.root],
  );
  const launches = sandboxGroup(guard.launches, [signal, closing.signal]);
  const services = sandboxGroup(guard.services, [signal, closing.signal]);
  const chores = sandboxGroup(guard.chores, [closing.signal]);
  const runChore = choreRunner(chores, directory);

  const cleanUps: (() => Promise<unknown>)[] = [guard.close, () => removeSandboxFolder(directory.root)];
  async function stop(): Promise<void> {
    closing.abort(new Error("The session is closed."));
    await Promise.all([launches.stopAll(), services.stopAll(), chores.stopAll()]);
  }
  async function close(): Promise<void> {
    await stop();
    for (const cleanUp of cleanUps.splice(0).reverse()) {
      await cleanUp().catch((error: unknown) => log.warn({ err: error }, "could not clean up after a session"));
    }
  }

  try {
    const shortcut = await openShortcut(directory.root);
    cleanUps.push(shortcut.close);
    const egress = await startEgressProxy({ folder: shortcut.path, registries, network });
    cleanUps.push(egress.close);

    async function fillWorkspace(): Promise<void> {
      if (history) await lendHistory(repository, history, directory.history);
      await checkOut(runChore, repository, { commit, head, lent: history?.commit });
      await writeFiles(runChore, WORKSPACE, files);
    }
    async function furnish(): ReturnType<typeof launchPlanner> {
      const mounts = environment.browser ? await provideBrowser(directory, environment.browser) : [];
      await writeFreshFiles(directory.home, await egress.homeFiles());
      await writeFreshFiles(directory.checks, criteriaFiles, 0o755);
      return launchPlanner({ directory, writable, environment, building, variables, egress, mounts, runChore });
    }
    const both = [furnish(), fillWorkspace()] as const;
    // Neither may still be writing when a failure of the other removes the directory.
    await Promise.allSettled(both);
    const [plan] = await Promise.all(both);

    /** Until something is put into it or run in it, the session holds only what we wrote. */
    let untouched = true;
    let freshWrites: Promise<unknown> = Promise.resolve();
    async function restoreWorkspace(overlays: SessionFile[]): Promise<void> {
      if (untouched && overlays.length === 0) return;
      if (!untouched) await restoreTracked(runChore, commit);
      untouched = false;
      await writeFiles(runChore, WORKSPACE, [...files, ...overlays]);
    }

    const neighbours = new Set<Neighbour>();
    async function start(group: SandboxGroup, launch: Launch, port?: number): Promise<SandboxProcess> {
      untouched = false;
      await freshWrites;
      const spec = await plan(launch);
      const sandbox = await group.start({ ...spec, neighbours: [...neighbours] });
      if (port && spec.entrance) {
        const neighbour = { port, entrance: spec.entrance };
        neighbours.add(neighbour);
        void sandbox.exited.then(() => neighbours.delete(neighbour));
      }
      return launch.shown ? withRedactedOutput(sandbox, secrets) : sandbox;
    }

    const withheld = files.map(({ path }) => insidePath(path));
    const captureFrozen: Session["captureFrozen"] = ({ parent, message }) =>
      captureWorkspace(runChore, repository, { start: commit, parent, message, withheld });

    return {
      paths: { root: directory.root, workspace: directory.workspace, home: directory.home },
      environment,
      secrets,
      start: (launch) => start(launches, launch),
      startService: (launch, port) => start(services, { ...launch, serves: true }, port),
      hasService: (port) => [...neighbours].some((neighbour) => neighbour.port === port),
      freeze: launches.freezeAll,
      thaw: launches.thawAll,
      newSocketPath: () => join(shortcut.path, `${newId("socket")}.sock`),
      readFile: (path, maxBytes) => readFile(repository, commit, path, maxBytes),
      writeHome(files) {
        if (!untouched) return writeFiles(runChore, HOME, files);
        const writing = writeFreshFiles(directory.home, files);
        freshWrites = Promise.allSettled([freshWrites, writing]);
        return writing;
      },
      async saveHome(paths) {
        await launches.stopAll();
        return saveHome(runChore, repository, paths);
      },
      async restoreHome(blob) {
        untouched = false;
        await freshWrites;
        return restoreHome(runChore, repository, blob);
      },
      restoreWorkspace,
      captureWorkspace: (wanted) => launches.stopAll().then(() => captureFrozen(wanted)),
      captureFrozen,
      async withoutCapturing(generate) {
        for (const path of await filesAddedBy(runChore, generate)) withheld.push(path);
      },
      stop,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
