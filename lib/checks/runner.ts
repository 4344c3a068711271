import type { Readable } from "node:stream";

export interface RunningCommand {
  stdout: Readable;
  stderr: Readable;
  /** Null when it was stopped. */
  exited: Promise<number | null>;
  stop(): Promise<void>;
  /** If it was killed at a limit of its session, a sentence that names it. */
  overrun?(): string | null;
}

/** A fresh checkout of one commit, and sandboxes over it. A session is one. */
export interface CheckRunner {
  /** A text file of the commit. Null for anything else, and for a longer one. */
  readFile(path: string, maxBytes: number): Promise<string | null>;
  /** Each call is a sandbox of its own, which starts in the checkout, has no stdin, and ends when the command does. */
  start(launch: {
    command: string;
    args: string[];
    env: Record<string, string>;
    shown?: boolean;
  }): Promise<RunningCommand>;
}
