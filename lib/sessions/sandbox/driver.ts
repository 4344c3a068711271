import type { Socket } from "node:net";
import type { Readable } from "node:stream";

/** Where every launch finds the worker's own Node, whichever one a project puts first on the PATH. */
export const OUR_NODE = "/opt/node/bin/node";

/** A host file or folder, and where it appears inside. */
export interface Mount {
  source: string;
  target: string;
  writable?: boolean;
}

/** A loopback port inside that leads to a unix socket on the host. */
export interface Forward {
  port: number;
  socket: string;
}

/** A loopback port inside that leads to the same port of another sandbox, through that one's entrance. */
export interface Neighbour {
  port: number;
  entrance: string;
}

export interface SandboxSpec {
  command: string;
  args: string[];
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  cwd: string;
  /** Closed once it is written. Without it, stdin is empty. */
  stdin?: string | Buffer | Readable;
  /** Applied in order. The sandbox's user must be able to reach each source. */
  mounts: Mount[];
  links: { path: string; to: string }[];
  /** Host folders that must stay unseen even when they lie among the system's own files. */
  hidden: string[];
  /** With `neighbours`, the only ways out. These and the entrance need `OUR_NODE` to be mounted. */
  forwards: Forward[];
  neighbours?: Neighbour[];
  /** An empty host folder of the sandbox's user. It becomes the only way in, to the ports on the sandbox's loopback. */
  entrance?: string;
  /** Its command gets less of a busy core than the worker and the databases do. */
  lowPriority?: boolean;
  bounds?: Bounds;
}

/** What the kernel itself holds a sandbox to. */
export interface Bounds {
  processes: number;
  fileBytes: number;
  /** Open files of the cgroups that it is to run in. A process joins one by writing 0 to it. */
  cgroups: number[];
}

export interface Usage {
  /** Threads count. */
  processes: number;
  /** Quick to find, and too high where processes share pages. */
  memoryAtMost: number;
  /** In bytes that are really in use, and that the kernel could not simply drop. */
  memory(): Promise<number>;
  /** Files that are deleted but still open take up room that no folder shows. */
  bytesInDeletedFiles(): Promise<number>;
}

export interface SandboxProcess {
  /** Read both, or the command blocks once their buffers are full. They end when the sandbox does. */
  stdout: Readable;
  stderr: Readable;
  /**
   * Resolves once the command and everything that it started are gone: its exit code (128 + n after signal n), or
   * null when the sandbox was stopped. Never rejects.
   */
  exited: Promise<number | null>;
  /** Kills every process, frozen ones too. Harmless after the exit. */
  stop(): Promise<void>;
  freeze(): Promise<void>;
  thaw(): Promise<void>;
  /** A connection to a port on its loopback. Rejects while nothing listens there, and when it has no entrance. */
  connect(port: number): Promise<Socket>;
  /** What it uses at this moment. Nothing, once it has ended. */
  usage(): Usage;
  /** For a session's launch that was killed at a limit, a sentence that names it. Known once it has `exited`. */
  overrun?(): string | null;
}

export interface SandboxDriver {
  /** Resolves when the command is about to run. Rejects with a `SandboxError` when it never will. */
  start(spec: SandboxSpec): Promise<SandboxProcess>;
}

/** The sandbox would not start. That is our failure, never the work's. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
}
