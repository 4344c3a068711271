import type { Readable } from "node:stream";
import { execa } from "execa";
import { isLockFailure, REF_LOCK_PATIENCE_MS, removeStaleLocks } from "./stale-locks";

/** A bare repository of ours. */
export interface Repository {
  path: string;
}

/** Never shown to clients, and never pushable. */
export const PRIVATE_REFS = "refs/private";

export const ENGINE_EMAIL = "engine@proofline.invalid";

/** Harmless flaws that many long-lived repositories carry. */
const TOLERATED_FLAWS = ["zeroPaddedFilemode", "badTimezone", "missingSpaceBeforeDate", "missingTaggerEntry"];

const SETTINGS: Record<string, string> = {
  "core.hooksPath": "/dev/null",
  "core.attributesFile": "/dev/null",
  "core.quotePath": "false",
  "core.fsync": "committed,reference",
  "core.filesRefLockTimeout": String(REF_LOCK_PATIENCE_MS),
  "merge.directoryRenames": "false",
  "transfer.fsckObjects": "true",
  "transfer.hideRefs": PRIVATE_REFS,
  "user.name": "Proofline",
  "user.email": ENGINE_EMAIL,
  ...Object.fromEntries(
    TOLERATED_FLAWS.flatMap((flaw) => ["fetch", "receive"].map((side) => [`${side}.fsck.${flaw}`, "ignore"])),
  ),
};

/** Git's whole environment, so that nothing in the operator's own set-up changes what it does. */
export function gitEnvironment(settings: Record<string, string> = {}): Record<string, string> {
  const entries = Object.entries({ ...SETTINGS, ...settings });
  return {
    PATH: process.env.PATH ?? "",
    LC_ALL: "C",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    // The default branch is read from its files.
    GIT_DEFAULT_REF_FORMAT: "files",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: String(entries.length),
    ...Object.fromEntries(
      entries.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
}

export class GitError extends Error {
  override readonly name = "GitError";
  /** Git's own words. */
  readonly detail: string;

  constructor(command: string | undefined, detail: string) {
    super(`git ${command} failed: ${detail}`);
    this.detail = detail;
  }
}

export interface GitOptions {
  input?: string | Buffer;
  settings?: Record<string, string>;
  env?: Record<string, string | undefined>;
  /** Exit code 1 is an answer, not a failure. */
  mayDecline?: boolean;
  /** Longer output is cut here, which is then not a failure. */
  cutAt?: number;
  signal?: AbortSignal;
}

export interface GitResult {
  stdout: Buffer;
  declined: boolean;
  cut: boolean;
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

function processOptions(repository: Repository, { settings, env }: GitOptions = {}) {
  return {
    cwd: "/",
    extendEnv: false,
    env: { ...gitEnvironment(settings), GIT_DIR: repository.path, ...env },
  } as const;
}

export function runGit(repository: Repository, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return runOnce(repository, args, options).catch(async (error: unknown) => {
    if (!(error instanceof GitError && isLockFailure(error.detail))) throw error;
    await removeStaleLocks(repository);
    return runOnce(repository, args, options);
  });
}

async function runOnce(repository: Repository, args: string[], options: GitOptions): Promise<GitResult> {
  const result = await execa("git", args, {
    ...processOptions(repository, options),
    input: options.input ?? "",
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: { stdout: options.cutAt ?? MAX_OUTPUT_BYTES },
    cancelSignal: options.signal,
    reject: false,
  });
  const cut = result.isMaxBuffer && options.cutAt !== undefined;
  const declined = result.exitCode === 1 && options.mayDecline === true;
  if (result.failed && !cut && !declined) {
    throw new GitError(args[0], new TextDecoder().decode(result.stderr).trim() || (result.shortMessage ?? ""));
  }
  return { stdout: Buffer.from(result.stdout), declined, cut };
}

/** The output as text, without its final newline. */
export async function git(repository: Repository, args: string[], options?: GitOptions): Promise<string> {
  const { stdout } = await runGit(repository, args, options);
  return stdout.toString().replace(/\n$/, "");
}

/** For output of any size. The stream fails if git does, and destroying it ends git. */
export function streamGit(repository: Repository, args: string[], input = ""): Readable {
  return execa("git", args, { ...processOptions(repository), input, buffer: { stdout: false } }).readable();
}

/** Splits the output of a command that was given `-z`. */
export function records(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** Ids go onto git's command line, where any other text could be an option or a revision expression. */
export function objectId(id: string): string {
  if (!/^[0-9a-f]{40}$/.test(id)) throw new Error(`${JSON.stringify(id)} is not the id of a git object.`);
  return id;
}
