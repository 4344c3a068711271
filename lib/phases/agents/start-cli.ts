import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import type { AgentAdapter, LaunchSpec } from "@/lib/agents/adapter";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";
import { GATEWAY_URL, HOME, type Session, WORKSPACE } from "@/lib/sessions/session";

const CLI_FOLDER = "/opt/agent";

interface CliStart extends Pick<LaunchSpec, "model" | "prompt" | "outputSchema" | "resumeId"> {
  gateway: { socketPath: string; token: string };
}

export async function startCli(session: Session, adapter: AgentAdapter, start: CliStart): Promise<SandboxProcess> {
  const { entries, covers } = await surveyWorkspace(session, adapter.filesToCover);
  const { homeFiles, ...line } = adapter.launchLine({
    ...start,
    gateway: { url: GATEWAY_URL, token: start.gateway.token },
    paths: { workspace: WORKSPACE, home: HOME, cli: CLI_FOLDER },
    workspaceEntries: entries,
  });

  // Written for every launch, since the agent of the last one could change them.
  await session.writeHome(Object.entries(homeFiles).map(([path, content]) => ({ path, content })));
  return session.start({
    ...line,
    covers,
    mounts: [{ source: packageFolder(adapter.packageName), target: CLI_FOLDER }],
    gateway: start.gateway.socketPath,
  });
}

/** Resolved from the project's root, because the worker's own code is bundled. */
export function packageFolder(name: string): string {
  return dirname(createRequire(join(process.cwd(), "package.json")).resolve(`${name}/package.json`));
}

/** Read from the workspace and not from its commit: an earlier launch may have added files. */
async function surveyWorkspace(
  session: Session,
  endings: readonly string[],
): Promise<{ entries: string[]; covers: string[] }> {
  const orCovered = endings.flatMap((ending) => ["-o", "-path", `*/${ending}`]);
  const reach = endings.length === 0 ? ["-maxdepth", "1"] : [];
  const find = await session.start({
    command: "find",
    args: [".", "-mindepth", "1", ...reach, "(", "!", "-path", "./*/*", ...orCovered, ")", "-printf", "%P\\0"],
  });
  find.stderr.resume();
  const paths = (await text(find.stdout)).split("\0").slice(0, -1);
  await find.exited;

  // Those at the top are covered even if `find` missed them behind a link.
  const nested = paths.filter((path) => path.includes("/"));
  return { entries: paths.filter((path) => !path.includes("/")), covers: [...new Set([...endings, ...nested])] };
}
