import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { AppError } from "@/lib/contracts/errors";
import { COPIES_FOLDER } from "@/lib/environments/toolchains/local-copies";
import type { Repository } from "@/lib/git/repository";
import { makeFolder, removeSandboxFolder } from "./directory";
import { passableFolder } from "./reachable";
import { bubblewrap } from "./sandbox/bubblewrap";
import { ENV } from "./session";
import { SYSTEM_PATH } from "./toolchain";

const MAX_GIGABYTES = 8;

const PACK = `
chmod -R u+rwX .
if (($(du -sm --apparent-size . | cut -f1) > ${MAX_GIGABYTES * 1024})); then echo "It is larger than ${MAX_GIGABYTES} GB." >&2; exit 1; fi
tar --create --file=- .`;

/** A build's archive lies in the project's repository folder, which every worker's machine has. */
export function archiveOf(repository: Repository, buildId: string): string {
  return join(repository.path, "environments", `${buildId}.tar`);
}

export async function removeArchivesExcept(repository: Repository, buildIds: string[]): Promise<void> {
  const folder = dirname(archiveOf(repository, ""));
  for (const name of await fs.readdir(folder)) {
    if (!buildIds.includes(name.replace(/\..*/, ""))) await fs.rm(join(folder, name), { force: true });
  }
}

/** This machine's copy, unpacked from `archive` if need be. Null if there is neither. */
export async function localCopy(name: string, archive: string): Promise<string | null> {
  const copy = join(await passableFolder(COPIES_FOLDER), name);
  if (existsSync(copy)) return fs.utimes(copy, new Date(), new Date()).then(() => copy);
  if (!existsSync(archive)) return null;
  return makeCopy(name, (draft) => inFolder(draft, "tar --extract --file=-", text, createReadStream(archive)));
}

/** The copy appears whole or not at all, and another session may get there first. */
export async function makeCopy(name: string, fill: (draft: string) => Promise<unknown>): Promise<string> {
  const folder = await passableFolder(COPIES_FOLDER);
  const [copy, draft] = [join(folder, name), join(folder, `${name}.${randomUUID()}`)];
  await makeFolder(draft);
  try {
    await fill(draft);
    await fs.utimes(draft, new Date(), new Date());
    await fs.rename(draft, copy).catch((error: unknown) => existsSync(copy) || Promise.reject(error));
    return copy;
  } finally {
    await removeSandboxFolder(draft);
  }
}

/** Rejects with an `AppError` if the folder's contents are at fault. */
export async function writeArchive(folder: string, archive: string): Promise<void> {
  const partial = join(dirname(archive), `${basename(archive)}.partial`);
  // Not recursive: a project that was deleted meanwhile must stay gone.
  await fs.mkdir(dirname(archive)).catch((error: unknown) => existsSync(dirname(archive)) || Promise.reject(error));
  try {
    await inFolder(folder, PACK, (tar) => pipeline(tar, createWriteStream(partial, { flush: true })));
    await fs.rename(partial, archive);
  } finally {
    await fs.rm(partial, { force: true });
  }
}

/** What a setup script left is untrusted, so it is packed and unpacked in a sandbox. */
async function inFolder(
  folder: string,
  script: string,
  read: (stdout: Readable) => Promise<unknown>,
  stdin?: Readable,
): Promise<void> {
  const sandbox = await bubblewrap.start({
    command: "bash",
    args: ["--norc", "-ec", `chmod u+rwx ${ENV}; cd ${ENV}; ${script}`],
    env: { PATH: SYSTEM_PATH },
    cwd: "/",
    stdin,
    mounts: [{ source: folder, target: ENV, writable: true }],
    links: [],
    hidden: [],
    forwards: [],
  });
  try {
    const [errors, exitCode] = await Promise.all([text(sandbox.stderr), sandbox.exited, read(sandbox.stdout)]);
    if (exitCode !== 0) throw new AppError("invalid", `The environment could not be copied. ${errors.trim()}`);
  } finally {
    await sandbox.stop();
  }
}
