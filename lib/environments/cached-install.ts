import { once } from "node:events";
import type { Readable } from "node:stream";
import { type Cache, entryName, readEntry, removeEntry, writeEntry } from "./cache-folder";
import { archiveOf, runInstallStep, type Sandboxes } from "./install-step";
import type { InstallFile, SplitInstall } from "./installers/split-install";

/** Each fill adds to the downloads, so past this they start afresh. */
const MAX_DOWNLOAD_MEGABYTES = 1000;
const DAY_MS = 24 * 60 * 60_000;

/** Turns the arguments into those of the paths that exist, from the sandbox's root. */
const FIND = `paths=(); for path; do path=$(realpath -sm -- "\${path/#\\~/$HOME}"); [[ -e $path ]] && paths+=(".$path"); done; cd /`;
const PACK = `printf '%s\\0' "\${paths[@]}" | tar --create --null --files-from=-`;
const IS_SMALL = `(($(du -smc /dev/null "\${paths[@]}" | tail -1 | cut -f1) <= ${MAX_DOWNLOAD_MEGABYTES}))`;
const UNPACK = "tar --extract --directory=/";

/** The fills under way in this process, by cache and entry. None rejects. */
const filling = new Map<string, Promise<unknown>>();

export interface InstallCache {
  cache: Cache;
  /** The key of the project's environment. */
  environment: string;
  signal: AbortSignal;
  /** Lends sandboxes whose checkout holds these files and no others. */
  withOnly(files: InstallFile[], use: (sandboxes: Sandboxes) => Promise<void>): Promise<void>;
}

/** Gives `session` its own copy of the script-free install. Rejects if there can be none. Nothing ever goes back. */
export async function copyInstall(source: InstallCache, install: SplitInstall, session: Sandboxes): Promise<void> {
  const { cache, environment } = source;
  // Without a lockfile, a plain clone gets newer versions as they appear.
  const day = install.floating && Math.floor(Date.now() / DAY_MS);
  const name = entryName("install", [environment, install, day]);
  const archive = await readOrFill(source, install, name);
  if (!archive) throw new Error("The install was evicted before it could be used.");
  try {
    await runInstallStep(session, "", UNPACK, [], archive);
  } catch (error) {
    await removeEntry(cache, name);
    throw error;
  }
}

/** Sessions that start side by side share one fill. If that fails, each of the others tries its own. */
async function readOrFill(source: InstallCache, install: SplitInstall, name: string): Promise<Readable | null> {
  const { cache, signal } = source;
  const key = `${cache.folder}/${name}`;
  signal.throwIfAborted();
  if (filling.has(key)) await Promise.race([filling.get(key), once(signal, "abort")]);
  const own = readEntry(cache, name).then((found) => found ?? fill(source, install, name));
  filling.set(
    key,
    Promise.allSettled([own]).finally(() => filling.delete(key)),
  );
  return own;
}

async function fill(source: InstallCache, install: SplitInstall, name: string): Promise<Readable | null> {
  const { cache, environment } = source;
  const { directory, files, settings, sources, withoutScripts, kept, downloads } = install;
  const downloadsName = entryName("downloads", [environment, downloads, settings, sources]);
  // Git keeps no empty folder, and an install may have no file of its own.
  const placeholder = { path: `${directory && `${directory}/`}.keep`, content: "" };

  await source.withOnly([...files, ...settings, placeholder], async (sandboxes) => {
    const earlier = await readEntry(cache, downloadsName);
    // The installer fetches again what is missing, so a damaged archive costs only time.
    if (earlier) await runInstallStep(sandboxes, "", `${UNPACK} || true`, [], earlier);
    await runInstallStep(sandboxes, directory, withoutScripts);

    await writeEntry(cache, name, archiveOf(sandboxes, directory, `${FIND}; ${PACK}`, kept));
    const packDownloads = `${FIND}; if ((\${#paths[@]})) && ${IS_SMALL}; then ${PACK}; fi`;
    await writeEntry(cache, downloadsName, archiveOf(sandboxes, directory, packDownloads, downloads));
  });
  return readEntry(cache, name);
}
