import { spawn } from "node:child_process";
import { killIfAlive } from "../support/processes";
import { Refusal } from "../support/refusal";
import { until } from "../support/until";

const KEPT_OUTPUT_CHARACTERS = 4000;

export type Environment = Record<string, string | undefined>;

export interface ChildSpec {
  name: string;
  command: [program: string, ...args: string[]];
  env: Environment;
  cwd?: string;
  user?: { uid: number; gid: number };
  /** Written to its stdin, where other users cannot read it as they can a command line. */
  input?: string;
  /** Its output is shown only if it ends unasked. */
  quiet?: boolean;
  /** An open file that takes its output instead. */
  log?: number;
  stopSignal: "SIGTERM" | "SIGINT";
  /** How long it may take to stop before it is killed. */
  graceSeconds: number;
}

export interface Child {
  pid: number | undefined;
  /** Resolves with a sentence on how it ended. Never rejects. */
  ended: Promise<string>;
  /** Rejects if it ends first. */
  waitUntil(isReady: () => Promise<boolean>, seconds?: number): Promise<void>;
  stop(): Promise<void>;
}

/** The child dies with this process, and has its own process group, so that Ctrl-C stops nothing out of order. */
export function startChild(spec: ChildSpec): Child {
  const shown = spec.log ?? (spec.quiet ? "pipe" : "inherit");
  const child = spawn("setpriv", ["--pdeathsig", "KILL", ...spec.command], {
    ...spec.user,
    cwd: spec.cwd,
    env: spec.env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", shown, shown],
  });
  // A child that ends without reading its input is reported through `ended`.
  child.stdin?.on("error", () => {}).end(spec.input);

  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-KEPT_OUTPUT_CHARACTERS)));
  }

  let ending: string | undefined;
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(`${spec.name} could not be started (${error.message}).`));
    child.once("exit", (code, signal) => {
      // Whatever it started goes with it.
      if (child.pid) killIfAlive(-child.pid);
      const lastWords = signal ? "" : output;
      resolve(`${spec.name} ended with ${signal ?? `exit code ${code}`}.\n${lastWords}`.trim());
    });
  }).then((how) => (ending = how));

  async function stop(): Promise<void> {
    child.kill(spec.stopSignal);
    const deadline = setTimeout(() => child.kill("SIGKILL"), spec.graceSeconds * 1000);
    await ended;
    clearTimeout(deadline);
  }

  async function waitUntil(isReady: () => Promise<boolean>, seconds?: number): Promise<void> {
    try {
      await until(`${spec.name} to be ready`, () => ending !== undefined || isReady(), seconds);
      if (ending) throw new Refusal(ending);
    } catch (error) {
      await stop();
      throw error;
    }
  }

  return { pid: child.pid, ended, waitUntil, stop };
}
