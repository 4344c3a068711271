import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { RunningCommand } from "@/lib/checks/runner";
import { excerpt } from "@/lib/core/text";

const TIME_LIMIT_MS = 20 * 60_000;

interface StepLaunch {
  command: string;
  args: string[];
  env: Record<string, string>;
  stdin?: Readable;
  /** What it prints is text, from which secrets are redacted. */
  shown: boolean;
}

/** Sandboxes over one checkout, with a home of their own. A session is one. */
export interface Sandboxes {
  start(launch: StepLaunch): Promise<RunningCommand>;
}

/** Runs Bash in a directory of the checkout. Rejects with what it printed, unless it succeeds. */
export async function runInstallStep(
  sandboxes: Sandboxes,
  directory: string,
  script: string,
  args: string[] = [],
  stdin?: Readable,
): Promise<void> {
  try {
    await text(outputOf(sandboxes, { ...launchOf(directory, `{ ${script}; } >&2`, args), stdin, shown: true }));
  } finally {
    stdin?.destroy();
  }
}

/** The same, for a script that prints an archive. It fails at its end, so a cut one is never taken for a whole one. */
export function archiveOf(
  sandboxes: Sandboxes,
  directory: string,
  script: string,
  args: string[],
): AsyncGenerator<Buffer> {
  return outputOf(sandboxes, { ...launchOf(directory, script, args), shown: false });
}

function launchOf(directory: string, script: string, args: string[]): Omit<StepLaunch, "shown"> {
  const inDirectory = `cd -- "./$1" || exit; shift; ${script}`;
  return { command: "bash", args: ["--norc", "-c", inDirectory, "install", directory, ...args], env: { CI: "true" } };
}

async function* outputOf(sandboxes: Sandboxes, launch: StepLaunch): AsyncGenerator<Buffer> {
  const running = await sandboxes.start(launch);
  const timer = setTimeout(() => void running.stop(), TIME_LIMIT_MS);
  let errors = "";
  running.stderr.setEncoding("utf8").on("data", (more: string) => (errors = excerpt(errors + more, 2000)));
  try {
    yield* running.stdout as AsyncIterable<Buffer>;
    const exitCode = await running.exited;
    if (exitCode !== 0) throw new Error(exitCode === null ? "It was stopped." : (running.overrun?.() ?? errors.trim()));
  } finally {
    clearTimeout(timer);
    await running.stop();
  }
}
