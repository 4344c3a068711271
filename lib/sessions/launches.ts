import { realpath } from "node:fs/promises";
import { isReadByClis } from "@/lib/core/environment/variables";
import { config } from "@/lib/platform/config";
import { BROWSER_VARIABLES } from "./browser";
import { HISTORY, OUR_GIT_DIR, type RunChore } from "./chores";
import { makeEntrance, provideFiles, type SessionDirectory } from "./directory";
import { PROGRAMS_FOLDER } from "./egress/package-managers";
import type { EgressProxy } from "./egress/proxy";
import type { LaunchSettings } from "./egress/session-settings";
import { reachable } from "./reachable";
import type { Forward, Mount, SandboxSpec } from "./sandbox/driver";
import { handToSandbox, INNER_ID } from "./sandbox/user";
import { CHECKS, ENV, type Environment, GATEWAY_PORT, HOME, type Launch, OUR_PROGRAMS, WORKSPACE } from "./session";
import { nodeToolchain, OUR_TOOLCHAIN, SYSTEM_PATH } from "./toolchain";
import { resolveFiles } from "./workspace/checkout";

const VARIABLES = { HOME, USER: "agent", LANG: "C.UTF-8", SHELL: "/bin/bash", NO_COLOR: "1" };

/** A project adds to these, which also lead its runtimes to the proxy. */
const OPTION_LISTS = ["NODE_OPTIONS", "JAVA_TOOL_OPTIONS"];

const SYSTEM_FILES = {
  "/etc/passwd": `agent:x:${INNER_ID}:${INNER_ID}:Agent:${HOME}:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n`,
  "/etc/group": `agent:x:${INNER_ID}:\nnogroup:x:65534:\n`,
  "/etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
  "/etc/gitconfig": "[user]\n\tname = Agent\n\temail = agent@proofline.invalid\n[init]\n\tdefaultBranch = main\n",
};

interface LaunchContext {
  directory: SessionDirectory;
  writable: boolean;
  environment: Environment;
  building: boolean;
  variables: Record<string, string>;
  egress: EgressProxy;
  /** For every launch. */
  mounts: Mount[];
  runChore: RunChore;
}

/** Says what each launch of a session sees. */
export async function launchPlanner(context: LaunchContext): Promise<(launch: Launch) => Promise<SandboxSpec>> {
  const { directory, writable, environment, building, egress, runChore } = context;
  const [settingsMounts, toolchain] = await Promise.all([
    provideSettings(directory, await egress.forLaunch()),
    nodeToolchain(),
  ]);

  return async ({ command, args, env, stdin, mounts = [], covers = [], gateway, forwards = [], serves }) => {
    const proxy = await egress.forLaunch();
    const [extraMounts, coverMounts] = await Promise.all([
      Promise.all(mounts.map(async ({ source, target }) => ({ source: await reachable(source), target }))),
      resolveFiles(runChore, covers).then((paths) => cover(directory, paths)),
    ]);
    const variables = variablesOf(context, proxy);
    const waysOut = [...proxy.forwards, ...forwards, ...(gateway ? [{ port: GATEWAY_PORT, socket: gateway }] : [])];
    return {
      command,
      args,
      stdin,
      cwd: WORKSPACE,
      env: { ...(gateway ? fitForCli(variables) : variables), ...env },
      mounts: [
        ...settingsMounts,
        ...toolchain.mounts,
        ...context.mounts,
        ...extraMounts,
        ...(environment.folder ? [{ source: environment.folder, target: ENV, writable: building }] : []),
        { source: directory.git, target: OUR_GIT_DIR },
        { source: directory.history, target: HISTORY },
        { source: directory.checks, target: CHECKS },
        { source: directory.tmp, target: "/tmp", writable: true },
        { source: directory.home, target: HOME, writable: true },
        { source: directory.workspace, target: WORKSPACE, writable },
        ...coverMounts,
      ],
      links: toolchain.links,
      lowPriority: true,
      hidden: [config().dataDir, config().repositoryDir, process.cwd()],
      forwards: await Promise.all(waysOut.map(handOver)),
      entrance: serves ? await makeEntrance(directory) : undefined,
    };
  };
}

function variablesOf({ environment, variables }: LaunchContext, network: LaunchSettings): Record<string, string> {
  const path = [`${ENV}/bin`, ...environment.path, OUR_TOOLCHAIN, PROGRAMS_FOLDER, OUR_PROGRAMS, SYSTEM_PATH];
  const ours: Record<string, string> = {
    ...VARIABLES,
    PATH: path.join(":"),
    ...network.variables,
    ...(environment.browser && BROWSER_VARIABLES),
    // Bundler would install beside Ruby itself, which is read-only.
    ...(environment.versions.Ruby && { GEM_HOME: `${HOME}/.gem` }),
  };
  const added = OPTION_LISTS.filter((name) => ours[name] && variables[name]);
  return {
    ...ours,
    ...variables,
    ...Object.fromEntries(added.map((name) => [name, `${ours[name]} ${variables[name]}`])),
  };
}

/** The app may have settings of its own for a model's vendor, and they must not steer the CLI that tries it. */
function fitForCli(variables: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !isReadByClis(name)));
}

async function provideSettings(directory: SessionDirectory, { files, programs }: LaunchSettings): Promise<Mount[]> {
  const provided = [provideFiles(directory, { ...SYSTEM_FILES, ...files }), provideFiles(directory, programs, 0o755)];
  return (await Promise.all(provided)).flat();
}

function cover(directory: SessionDirectory, paths: string[]): Promise<Mount[]> {
  return provideFiles(directory, Object.fromEntries(paths.map((path) => [path, ""])));
}

async function handOver({ port, socket: path }: Forward): Promise<Forward> {
  const socket = await realpath(path);
  await handToSandbox(socket);
  return { port, socket };
}
