import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { adapters } from "@/lib/agents/adapters";
import type { AgentRole } from "@/lib/contracts/words";
import { packageFolder } from "@/lib/platform/package-folder";
import { type Script, type ScriptedModel, startScriptedModel } from "@/lib/scripted-model";
import { quote } from "@/lib/scripted-model/steps";
import { OUR_NODE } from "@/lib/sessions/sandbox/driver";
import { GATEWAY_URL, HOME, type Session, WORKSPACE } from "@/lib/sessions/session";
import { withOwnSessions } from "./own-sessions";
import { PROJECT_FILES } from "./project";

const CLI = "/opt/agent";

/** One session of a run, as it really was. */
export type Replayed = { argv: string[]; role: AgentRole; task: string | null; prompt: string } | { check: string };

/**
 * Runs the sessions back to back, in one checkout and straight against the model, and gives the seconds. An agent's
 * CLI never runs on the host, so the whole script has one sandbox, whose start is not timed.
 */
export async function secondsOfBareScript(sessions: Replayed[], script: Script, criterion: string): Promise<number> {
  const model = await startScriptedModel(script);
  const files = Object.entries(PROJECT_FILES).map(([path, content]) => ({ path, content }));
  try {
    return await withOwnSessions((inCheckout) =>
      inCheckout(files, async (session) => {
        await session.writeHome([
          { path: "bare.sh", content: ["set -e", ...sessions.map(lineFor)].join("\n") },
          { path: "steps.mjs", content: criterion },
          ...sessions.flatMap((one, index) =>
            "prompt" in one ? { path: `prompt-${index}`, content: one.prompt } : [],
          ),
        ]);
        return runScript(session, model);
      }),
    );
  } finally {
    await model.stop();
  }
}

function lineFor(session: Replayed, index: number): string {
  // The criterion fails on the base, as it must.
  if ("check" in session)
    return `CI=true bash -o pipefail -c ${quote(session.check.replace("/checks", HOME))} 2>&1 || true`;
  const { argv, role, task } = session;
  const headers = [`x-proofline-session: ${index}`, `x-proofline-role: ${role}`, `x-proofline-task: ${task ?? ""}`];
  return `ANTHROPIC_CUSTOM_HEADERS=${quote(headers.join("\n"))} ${argv.map(quote).join(" ")} < ~/prompt-${index}`;
}

async function runScript(session: Session, model: ScriptedModel): Promise<number> {
  const { port } = new URL(model.url);
  const socket = session.newSocketPath();
  const way = createServer((near) => {
    pipeline(near, connect({ host: "127.0.0.1", port: Number(port), noDelay: true }), near, () => undefined);
  });
  await once(way.listen(socket), "listening");
  try {
    const running = await session.start({
      command: "bash",
      args: [`${HOME}/bare.sh`],
      env: variablesOfCli(model.key),
      mounts: [{ source: packageFolder(adapters.anthropic.packageName), target: CLI }],
      gateway: socket,
    });
    const startedAt = performance.now();
    running.stdout.resume();
    const [errors, exitCode] = await Promise.all([text(running.stderr), running.exited]);
    const trouble = [errors, ...model.problems].join(" ");
    if (exitCode !== 0 || model.problems.length > 0) throw new Error(`The bare script failed. ${trouble}`);
    return (performance.now() - startedAt) / 1000;
  } finally {
    way.close();
  }
}

/** They are the same for every role and prompt. */
function variablesOfCli(key: string): Record<string, string> {
  return adapters.anthropic.launchLine({
    ...{ model: "", prompt: "", outputSchema: z.object({}), resumeId: null, workspaceEntries: [] },
    gateway: { url: GATEWAY_URL, token: key },
    paths: { cli: CLI, node: OUR_NODE, workspace: WORKSPACE, home: HOME },
    corrections: { directories: [], allowTools: false },
  }).env;
}
