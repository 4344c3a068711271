import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { RunningCommand } from "@/lib/checks/runner";
import { excerpt } from "@/lib/core/text";
import { type Cache, entryName, readEntry, removeEntry, writeEntry } from "./cache-folder";
import type { SplitInstall } from "./npm-install";

const TIME_LIMIT_MS = 20 * 60_000;
/** Each fill adds to the downloads, so past this they start afresh. */
const MAX_DOWNLOAD_MEGABYTES = 1000;

/** Sandboxes over one checkout, with a home of their own. A session is one. */
export interface Sandboxes {
  start(launch: { command: string; args: string[]; stdin?: Readable }): Promise<RunningCommand>;
}

export interface InstallCache {
  cache: Cache;
  environment: string;
  /** Lends sandboxes whose checkout holds these files and no others. */
  withOnly(files: SplitInstall["files"], use: (sandboxes: Sandboxes) => Promise<void>): Promise<void>;
}

/** Gives `session` its own copy of the script-free install. Rejects if there can be none. Nothing ever goes back. */
export async function copyInstall(source: InstallCache, install: SplitInstall, session: Sandboxes): Promise<void> {
  const { cache, environment } = source;
  const name = entryName("install", [environment, install]);
  const archive = (await readEntry(cache, name)) ?? (await fill(source, install, name));
  if (!archive) throw new Error("The install was evicted before it could be used.");
  try {
    await run(session, 'cd "./$1" && tar -x', [install.directory], archive);
  } catch (error) {
    await removeEntry(cache, name);
    throw error;
  }
}

export async function runInstallScripts({ directory, scripts }: SplitInstall, session: Sandboxes): Promise<void> {
  await run(session, `cd "./$1" && ${scripts}`, [directory]);
}

async function fill(source: InstallCache, install: SplitInstall, name: string): Promise<Readable | null> {
  const { cache, environment } = source;
  const { directory, files, withoutScripts, folders, downloads } = install;
  const downloadsName = entryName("downloads", [environment, downloads]);

  await source.withOnly(files, async (sandboxes) => {
    const earlier = await readEntry(cache, downloadsName);
    // The installer checks each download against its hash, so a damaged archive costs only time.
    if (earlier) await run(sandboxes, "tar -x -C ~ || true", [], earlier);
    await run(sandboxes, `cd "./$1" && ${withoutScripts}`, [directory]);

    const packInstall = 'cd "./$1" && shift && tar -c --ignore-failed-read -- "$@"';
    await writeEntry(cache, name, outputOf(sandboxes, packInstall, [directory, ...folders]));
    const packDownloads = 'cd ~ && mkdir -p "$1" && if (($(du -sm "$1" | cut -f1) <= $2)); then tar -c "$1"; fi';
    await writeEntry(
      cache,
      downloadsName,
      outputOf(sandboxes, packDownloads, [downloads, `${MAX_DOWNLOAD_MEGABYTES}`]),
    );
  });
  return readEntry(cache, name);
}

async function run(sandboxes: Sandboxes, script: string, args: string[], stdin?: Readable): Promise<void> {
  try {
    await text(outputOf(sandboxes, `{ ${script}; } >&2`, args, stdin));
  } finally {
    stdin?.destroy();
  }
}

/** Fails at its end unless the script succeeded, so that a cut archive is never taken for a whole one. */
async function* outputOf(
  sandboxes: Sandboxes,
  script: string,
  args: string[],
  stdin?: Readable,
): AsyncGenerator<Buffer> {
  const running = await sandboxes.start({ command: "bash", args: ["--norc", "-c", script, "install", ...args], stdin });
  const timer = setTimeout(() => void running.stop(), TIME_LIMIT_MS);
  let errors = "";
  running.stderr.setEncoding("utf8").on("data", (more: string) => (errors = excerpt(errors + more, 2000)));
  try {
    yield* running.stdout as AsyncIterable<Buffer>;
    const exitCode = await running.exited;
    if (exitCode !== 0) throw new Error(exitCode === null ? "It was stopped." : errors.trim());
  } finally {
    clearTimeout(timer);
    await running.stop();
  }
}
