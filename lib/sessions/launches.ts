import { realpath } from "node:fs/promises";
import { config } from "@/lib/platform/config";
import { OUR_GIT_DIR, type RunChore } from "./chores";
import { provideFiles, type SessionDirectory } from "./directory";
import type { EgressProxy } from "./egress/proxy";
import type { Registries } from "./egress/registries";
import { PROXY_VARIABLES, registryFiles } from "./egress/session-settings";
import { reachable } from "./reachable";
import type { Forward, Mount, SandboxSpec } from "./sandbox/driver";
import { handToSandbox, INNER_ID } from "./sandbox/user";
import { CHECKS, GATEWAY_PORT, HOME, WORKSPACE, type Launch } from "./session";
import { nodeToolchain, TOOLCHAIN_PATH } from "./toolchain";
import { resolveFiles } from "./workspace/checkout";

const VARIABLES = { HOME, USER: "agent", PATH: TOOLCHAIN_PATH, LANG: "C.UTF-8", SHELL: "/bin/bash", NO_COLOR: "1" };

const SYSTEM_FILES = {
  "/etc/passwd": `agent:x:${INNER_ID}:${INNER_ID}:Agent:${HOME}:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n`,
  "/etc/group": `agent:x:${INNER_ID}:\nnogroup:x:65534:\n`,
  "/etc/hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
  "/etc/gitconfig": "[user]\n\tname = Agent\n\temail = agent@proofline.invalid\n[init]\n\tdefaultBranch = main\n",
};

export interface LaunchContext {
  directory: SessionDirectory;
  writable: boolean;
  egress: EgressProxy;
  registries: () => Promise<Registries>;
  runChore: RunChore;
}

/** Says what each launch of a session sees. */
export function launchPlanner(context: LaunchContext): (launch: Launch) => Promise<SandboxSpec> {
  const { directory, writable, egress, registries, runChore } = context;
  let settings: Promise<Mount[]> | undefined;

  return async ({ command, args, env, stdin, mounts = [], covers = [], gateway }) => {
    settings ??= registries().then((found) => provideFiles(directory, { ...SYSTEM_FILES, ...registryFiles(found) }));
    const [settingsMounts, toolchain, extraMounts, coverMounts] = await Promise.all([
      settings,
      nodeToolchain(),
      Promise.all(mounts.map(async ({ source, target }) => ({ source: await reachable(source), target }))),
      resolveFiles(runChore, covers).then((paths) => cover(directory, paths)),
    ]);
    const forwards = [...(await egress.forwards()), ...(gateway ? [{ port: GATEWAY_PORT, socket: gateway }] : [])];
    return {
      command,
      args,
      stdin,
      cwd: WORKSPACE,
      env: { ...VARIABLES, ...PROXY_VARIABLES, ...env },
      mounts: [
        ...settingsMounts,
        ...toolchain.mounts,
        ...extraMounts,
        { source: directory.git, target: OUR_GIT_DIR },
        { source: directory.checks, target: CHECKS },
        { source: directory.tmp, target: "/tmp", writable: true },
        { source: directory.home, target: HOME, writable: true },
        { source: directory.workspace, target: WORKSPACE, writable },
        ...coverMounts,
      ],
      links: toolchain.links,
      hidden: [config().dataDir, process.cwd()],
      forwards: await Promise.all(forwards.map(handOver)),
    };
  };
}

function cover(directory: SessionDirectory, paths: string[]): Promise<Mount[]> {
  return provideFiles(directory, Object.fromEntries(paths.map((path) => [path, ""])));
}

async function handOver({ port, socket: path }: Forward): Promise<Forward> {
  const socket = await realpath(path);
  await handToSandbox(socket);
  return { port, socket };
}
