import { join } from "node:path";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { provideBrowser } from "./browser";
import { choreRunner } from "./chores";
import { makeSessionDirectory, openShortcut, removeSandboxFolder, writeFreshHome } from "./directory";
import { startEgressProxy } from "./egress/proxy";
import { operatorRegistries } from "./egress/registries";
import { filesAddedBy } from "./generated-files";
import { restoreHome, saveHome } from "./home";
import { launchPlanner } from "./launches";
import { withRedactedOutput } from "./redacted-output";
import { bubblewrap } from "./sandbox/bubblewrap";
import type { Neighbour, SandboxProcess } from "./sandbox/driver";
import { type SandboxGroup, sandboxGroup } from "./sandbox/group";
import { CHECKS, HOME, type Launch, type Session, type SessionOptions, WORKSPACE } from "./session";
import { hostEnvironment } from "./toolchain";
import { captureWorkspace } from "./workspace/capture";
import { checkOut, restoreWorkspace } from "./workspace/checkout";
import { insidePath, writeFiles } from "./write-files";

/** The caller must `close` the session, however it ends. `registries` says where installs may go. */
export async function openSession(options: SessionOptions, registries = operatorRegistries): Promise<Session> {
  const { repository, commit, head = commit, writable, criteriaFiles, signal, network } = options;
  const { environment = hostEnvironment(), building = false, variables = {}, files = [], secrets = [] } = options;
  signal.throwIfAborted();
  const directory = await makeSessionDirectory();
  const closing = new AbortController();
  const launches = sandboxGroup(bubblewrap, [signal, closing.signal]);
  const services = sandboxGroup(bubblewrap, [signal, closing.signal]);
  const chores = sandboxGroup(bubblewrap, [closing.signal]);
  const runChore = choreRunner(chores, directory);

  const cleanUps: (() => Promise<unknown>)[] = [() => removeSandboxFolder(directory.root)];
  async function close(): Promise<void> {
    closing.abort(new Error("The session is closed."));
    await Promise.all([launches.stopAll(), services.stopAll(), chores.stopAll()]);
    for (const cleanUp of cleanUps.splice(0).reverse()) {
      await cleanUp().catch((error: unknown) => log.warn({ err: error }, "could not clean up after a session"));
    }
  }

  try {
    const shortcut = await openShortcut(directory.root);
    cleanUps.push(shortcut.close);
    const egress = await startEgressProxy({ folder: shortcut.path, registries, network });
    cleanUps.push(egress.close);
    const mounts = environment.browser ? await provideBrowser(directory, environment.browser) : [];
    await writeFreshHome(directory, await egress.homeFiles());
    await checkOut(runChore, repository, commit, head);
    await writeFiles(runChore, CHECKS, criteriaFiles, "755");
    await writeFiles(runChore, WORKSPACE, files);
    const plan = launchPlanner({ directory, writable, environment, building, variables, egress, mounts, runChore });

    const neighbours = new Set<Neighbour>();
    async function start(group: SandboxGroup, launch: Launch, port?: number): Promise<SandboxProcess> {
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
      writeHome: (files) => writeFiles(runChore, HOME, files),
      async saveHome(paths) {
        await launches.stopAll();
        return saveHome(runChore, repository, paths);
      },
      restoreHome: (blob) => restoreHome(runChore, repository, blob),
      restoreWorkspace: (overlays) => restoreWorkspace(runChore, commit, [...files, ...overlays]),
      captureWorkspace: (wanted) => launches.stopAll().then(() => captureFrozen(wanted)),
      captureFrozen,
      async withoutCapturing(generate) {
        for (const path of await filesAddedBy(runChore, generate)) withheld.push(path);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
