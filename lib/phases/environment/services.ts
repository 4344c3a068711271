import { setTimeout as sleep } from "node:timers/promises";
import type { Service } from "@/lib/contracts/environment";
import { BUILT_IN_SERVICES, type ServiceToStart } from "@/lib/environments/services/built-in";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";
import type { Session } from "@/lib/sessions/session";
import { problem } from "./problem";
import type { ProjectWork } from "./project-work";

const START_SECONDS = 120;
const LOOK_AGAIN_MS = 25;
const KEPT_OUTPUT = 8000;

function builtIn(services: Service[]) {
  return services.flatMap((service) => (typeof service === "string" ? BUILT_IN_SERVICES[service] : []));
}

export function variablesOfServices(services: Service[]): Record<string, string> {
  return Object.assign({}, ...builtIn(services).map(({ variables }) => variables));
}

export async function startBuiltInServices({ project }: ProjectWork, session: Session): Promise<void> {
  await Promise.all(builtIn(project.environment.services).map((service) => startService(session, service)));
}

/**
 * Starts those of the project's own services that are not running, in their order. They may need what an install
 * brings, so call it after that. Throws an `EnvironmentProblem` if one does not come up.
 */
export async function startOwnServices({ project, emit }: ProjectWork, session: Session): Promise<void> {
  for (const service of project.environment.services) {
    if (typeof service === "string" || session.hasService(service.port)) continue;
    await emit({ type: "notice", text: `Starting the service ${service.name}, and waiting for port ${service.port}.` });
    await startService(session, service);
  }
}

async function startService(session: Session, { name, command, port, readyLine = "" }: ServiceToStart): Promise<void> {
  const args = ["--norc", "-ec", `exec 2>&1\n${command}`];
  const running = await session.startService({ command: "bash", args, shown: true }, port);
  let output = "";
  running.stdout.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  running.stderr.resume();
  const ended = new Promise((resolve) => running.stdout.once("close", resolve)).then(() => running.exited);

  const deadline = Date.now() + START_SECONDS * 1000;
  while (!(output.includes(readyLine) && (await answers(running, port)))) {
    const exitCode = await Promise.race([ended, sleep(LOOK_AGAIN_MS)]);
    if (exitCode === null) throw new DOMException("The service was stopped.", "AbortError");
    if (exitCode === undefined && Date.now() < deadline) continue;

    await running.stop();
    const why = exitCode === undefined ? `within ${START_SECONDS} seconds` : `before it ended with code ${exitCode}`;
    const advice =
      running.overrun?.() ?? "A service must stay in the foreground. Mend it in the project's environment.";
    throw problem(`The service ${name} did not listen on port ${port} ${why}.`, advice, { output });
  }
}

function answers(running: SandboxProcess, port: number): Promise<boolean> {
  return running.connect(port).then(
    (socket) => (socket.destroy(), true),
    () => false,
  );
}
