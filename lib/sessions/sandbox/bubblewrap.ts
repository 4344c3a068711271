import { spawn, type ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { PassThrough, pipeline, Readable, type Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { SandboxError, type SandboxDriver, type SandboxProcess, type SandboxSpec } from "./driver";
import { connectThrough } from "./entrance";
import { bubblewrapOptions } from "./options";
import { endNamespace, findProcess, signalDescendants, type HostProcess } from "./processes";
import { INFO_FD, innerScript, LIFELINE_FD, OPTIONS_FD, outerScript, READY_FD, USUAL_BOUNDS } from "./scripts";
import { usageOf } from "./usage";
import { sandboxUser } from "./user";

const START_TIMEOUT_MS = 60_000;

/** Without `--norc`, bash reads ~/.bashrc when its stdin is a socket. */
const BASH = "/bin/bash";
const RUN_SCRIPT = ["--norc", "-c"];

export const bubblewrap: SandboxDriver = { start };

async function start(spec: SandboxSpec): Promise<SandboxProcess> {
  const options = bubblewrapOptions(spec);
  const child = await spawnBubblewrap(spec);
  const ended = new Promise<number>((resolve) => {
    child.once("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
  // Node throws away what nobody is reading when the child exits.
  const stdout = pipeline(pipeAt(child, 1), new PassThrough(), ignore);
  const stderr = pipeline(pipeAt(child, 2), new PassThrough(), ignore);
  // Not on the command line, where any user of the host could read the variables.
  feed(pipeAt(child, OPTIONS_FD), options.map((option) => `${option}\0`).join(""));
  if (spec.stdin !== undefined) feed(pipeAt(child, 0), spec.stdin);

  const lifeline = pipeAt(child, LIFELINE_FD).on("error", ignore).resume();
  const timer = setTimeout(() => lifeline.destroy(), START_TIMEOUT_MS);
  const [init, ready] = await Promise.all([readAll(child, INFO_FD).then(initOf), firstWord(pipeAt(child, READY_FD))]);
  clearTimeout(timer);
  lifeline.end("\n");
  if (!ready) {
    stdout.resume();
    const detail = (await text(stderr)).trim() || `bubblewrap ended with code ${await ended}.`;
    throw new SandboxError(`The sandbox would not start. ${detail}`);
  }

  let stopped = false;
  const exited = ended.then(async (code) => {
    const result = stopped ? null : code;
    if (init) await endNamespace(init);
    return result;
  });
  return {
    stdout,
    stderr,
    exited,
    async stop() {
      stopped = true;
      child.kill("SIGKILL");
      await exited;
    },
    freeze: async () => init && signalDescendants(init, "SIGSTOP"),
    thaw: async () => init && signalDescendants(init, "SIGCONT"),
    connect: (port) => connectThrough(spec.entrance, port),
    usage: () => usageOf(init),
  };
}

function spawnBubblewrap({
  command,
  args,
  stdin,
  lowPriority,
  bounds = USUAL_BOUNDS,
}: SandboxSpec): Promise<ChildProcess> {
  const inner = [BASH, ...RUN_SCRIPT, innerScript(bounds, lowPriority), "sandbox", command, ...args];
  return new Promise<ChildProcess>((resolve, reject) => {
    const child = spawn(BASH, [...RUN_SCRIPT, outerScript(bounds), "sandbox", ...inner], {
      ...sandboxUser,
      cwd: "/",
      // Bubblewrap's own environment can be read from inside, in /proc/1/environ.
      env: { PATH: process.env.PATH } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv,
      // Ctrl-C is for the worker, which then saves its sessions.
      detached: true,
      stdio: [stdin === undefined ? "ignore" : "pipe", ...Array<"pipe">(LIFELINE_FD).fill("pipe"), ...bounds.cgroups],
    });
    child.on("error", reject).once("spawn", () => resolve(child));
  }).catch((error: Error) => {
    throw new SandboxError(`The sandbox would not start. ${error.message}`);
  });
}

function pipeAt(child: ChildProcess, descriptor: number): Duplex {
  return child.stdio.at(descriptor) as Duplex;
}

/** A command need not read its input, so a broken pipe is no failure. */
function feed(pipe: Duplex, input: string | Buffer | Readable): void {
  pipeline(input instanceof Readable ? input : Readable.from([input]), pipe.on("error", ignore), ignore);
}

function readAll(child: ChildProcess, descriptor: number): Promise<string> {
  return text(pipeAt(child, descriptor)).catch(() => "");
}

/** False when the pipe closes unused. */
function firstWord(pipe: Duplex): Promise<boolean> {
  return new Promise((resolve) => {
    pipe.once("data", () => resolve(true));
    pipe.on("error", ignore).once("close", () => resolve(false));
  });
}

function initOf(info: string): HostProcess | undefined {
  const pid = /"child-pid": *(\d+)/.exec(info)?.[1];
  return pid ? findProcess(Number(pid)) : undefined;
}

function ignore(): void {}
