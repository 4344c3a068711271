import { readdir } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { AgentAdapter, LaunchSpec } from "@/lib/agents/adapter";
import { OUR_NODE, type SandboxProcess } from "@/lib/sessions/sandbox/driver";
import { GATEWAY_URL, HOME, type Launch, type Session, WORKSPACE } from "@/lib/sessions/session";
import type { LaunchAdditions } from "./request";
import { packageFolder } from "@/lib/platform/package-folder";

/** A project's own Node comes first on the PATH, and may be too old for a CLI. */
const CLI_PATHS = { cli: "/opt/agent", node: OUR_NODE };
const QUIET_RUN_MS = 60_000;

interface CliStart extends Pick<LaunchSpec, "model" | "prompt" | "outputSchema" | "resumeId" | "corrections"> {
  gateway: { socketPath: string; token: string };
  additions?: LaunchAdditions;
}

export async function startCli(session: Session, adapter: AgentAdapter, start: CliStart): Promise<SandboxProcess> {
  // Nothing inside can put a link in the workspace's own place, so its names are safe to list from here.
  const entries = await readdir(session.paths.workspace).catch(() => []);
  const covers = await filesToCover(session, adapter.filesToCover);
  const { homeFiles, ...line } = adapter.launchLine({
    ...start,
    gateway: { url: GATEWAY_URL, token: start.gateway.token },
    paths: { workspace: WORKSPACE, home: HOME, ...CLI_PATHS },
    workspaceEntries: entries,
  });

  // Written for every launch, since the agent of the last one could change them.
  await session.writeHome(Object.entries(homeFiles).map(([path, content]) => ({ path, content })));
  const { additions = {} } = start;
  return session.start({
    ...additions,
    ...line,
    env: { ...additions.env, ...line.env },
    covers,
    mounts: [...(additions.mounts ?? []), mountOf(adapter)],
    gateway: start.gateway.socketPath,
  });
}

/** Has no gateway, so it cannot call a model. */
export async function askVersion(session: Session, adapter: AgentAdapter): Promise<QuietRun> {
  const { command, args, env } = adapter.program(CLI_PATHS);
  return runQuietly(session, { command, args: [...args, "--version"], env, mounts: [mountOf(adapter)] });
}

interface QuietRun {
  ok: boolean;
  /** Its stdout, or its stderr if it failed. */
  output: string;
}

export async function runQuietly(session: Session, launch: Launch): Promise<QuietRun> {
  const sandbox = await session.start({ ...launch, shown: true });
  const timer = setTimeout(() => void sandbox.stop(), QUIET_RUN_MS);
  const [stdout, stderr, exitCode] = await Promise.all([text(sandbox.stdout), text(sandbox.stderr), sandbox.exited]);
  clearTimeout(timer);
  return { ok: exitCode === 0, output: (exitCode === 0 ? stdout : stderr).trim() };
}

function mountOf({ packageName }: AgentAdapter): { source: string; target: string } {
  return { source: packageFolder(packageName), target: CLI_PATHS.cli };
}

/** Read from the workspace and not from its commit: an earlier launch may have added files. */
async function filesToCover(session: Session, endings: readonly string[]): Promise<string[]> {
  if (endings.length === 0) return [];
  const anyEnding = endings.flatMap((ending) => ["-o", "-path", `*/${ending}`]);
  const find = await session.start({
    command: "find",
    args: [".", "(", "-false", ...anyEnding, ")", "-printf", "%P\\0"],
  });
  find.stderr.resume();
  const paths = (await text(find.stdout)).split("\0").slice(0, -1);
  await find.exited;
  // Those at the top are covered even if `find` missed them behind a link.
  return [...new Set([...endings, ...paths])];
}
