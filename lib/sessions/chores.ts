import type { Readable } from "node:stream";
import { AppError } from "@/lib/contracts/errors";
import { excerpt } from "@/lib/core/text";
import type { SessionDirectory } from "./directory";
import type { SandboxDriver, SandboxSpec } from "./sandbox/driver";
import { HOME, WORKSPACE } from "./session";
import { SYSTEM_PATH } from "./toolchain";

/** Our own git directory for the workspace. Only chores can write to it, so nothing that an agent set up ever runs. */
export const OUR_GIT_DIR = "/run/git";
/** The objects that a session shares with others. Nothing inside can write to them. */
export const HISTORY = "/run/history";

const TIMEOUT_MS = 10 * 60_000;
const MAX_ERROR_LENGTH = 2000;
const DEFAULT_LIMIT = { megabytes: 256, of: "The list of the workspace's files" };

const PRELUDE = `set -euo pipefail
for top in ${WORKSPACE} ${HOME}; do [[ -r $top && -w $top && -x $top ]] || chmod u+rwx $top; done
cd ${WORKSPACE}`;

export interface Chore {
  /** Names the chore in errors: "check out the commit". */
  purpose: string;
  /** Bash, which starts in the workspace and stops at the first failure. */
  script: string;
  args?: string[];
  stdin?: SandboxSpec["stdin"];
  /** On what it prints. */
  limit?: { megabytes: number; of: string };
}

/** Does our own work on a session's untrusted files, in a sandbox without a network. Gives what the script printed. */
export type RunChore = (chore: Chore) => Promise<Buffer>;

export function choreRunner(driver: SandboxDriver, directory: SessionDirectory): RunChore {
  return async ({ purpose, script, args = [], stdin, limit = DEFAULT_LIMIT }) => {
    const sandbox = await driver.start({
      command: "bash",
      args: ["--norc", "-c", `${PRELUDE}\n${script}`, "chore", ...args],
      env: { PATH: SYSTEM_PATH, LC_ALL: "C", GIT_DIR: OUR_GIT_DIR, GIT_WORK_TREE: WORKSPACE },
      cwd: "/",
      stdin,
      mounts: [
        { source: directory.workspace, target: WORKSPACE, writable: true },
        { source: directory.home, target: HOME, writable: true },
        { source: directory.history, target: HISTORY },
        { source: directory.git, target: OUR_GIT_DIR, writable: true },
      ],
      links: [],
      hidden: [],
      forwards: [],
    });
    const timer = setTimeout(() => void sandbox.stop(), TIMEOUT_MS);
    try {
      const [output, errors] = await Promise.all([collect(sandbox.stdout, limit), bothEnds(sandbox.stderr)]);
      const exitCode = await sandbox.exited;
      if (exitCode !== 0)
        throw new Error(
          `Could not ${purpose}. ${exitCode === null ? "It was stopped." : (sandbox.overrun?.() ?? errors)}`,
        );
      return output;
    } finally {
      clearTimeout(timer);
      await sandbox.stop();
    }
  };
}

async function collect(stream: AsyncIterable<Buffer>, limit: Required<Chore>["limit"]): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit.megabytes * 1024 * 1024) {
      throw new AppError("too_large", `${limit.of} is larger than ${limit.megabytes} MB.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function bothEnds(stream: Readable): Promise<string> {
  let kept = "";
  for await (const text of stream.setEncoding("utf8")) kept = excerpt(kept + text, MAX_ERROR_LENGTH);
  return kept.trim();
}
