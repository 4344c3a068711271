import type { Readable } from "node:stream";
import type { Candidate } from "@/lib/core/phase";
import type { Repository } from "@/lib/git/repository";
import type { SandboxProcess } from "./sandbox/driver";

/** Where things are, seen from inside. */
export const WORKSPACE = "/workspace";
export const HOME = "/home/agent";
export const CHECKS = "/checks";
export const GATEWAY_PORT = 4141;
export const GATEWAY_URL = `http://127.0.0.1:${GATEWAY_PORT}`;

export interface SessionFile {
  /** Relative, and without `..`. */
  path: string;
  content: string;
}

export interface SessionOptions {
  repository: Repository;
  /** The workspace starts with this commit's files. */
  commit: string;
  /** Git's HEAD in the workspace, `commit` by default. What differs between them shows as uncommitted work. */
  head?: string;
  writable: boolean;
  /** Read-only under /checks. */
  criteriaFiles: SessionFile[];
  /** Ends every launch and refuses new ones. The workspace and the home can still be saved. */
  signal: AbortSignal;
  /** Told once about each `host:port` that the egress proxy refuses. */
  onRefused?: (host: string) => void;
}

export interface Launch {
  /** A path inside, or a name on the PATH, which has `node`, `npm` and the system's programs. Runs in /workspace. */
  command: string;
  args: string[];
  /** Added to HOME, PATH, LANG, SHELL, NO_COLOR and the proxy's settings. Not shown in the host's process list. */
  env?: Record<string, string>;
  stdin?: string | Readable;
  /** Read-only. A source may be anywhere that the worker can read; a target belongs under /opt. */
  mounts?: { source: string; target: string }[];
  /** Paths in the workspace that read as empty during this launch. Those that are not files are passed over. */
  covers?: string[];
  /** A listening unix socket, from `newSocketPath`, that answers at `GATEWAY_URL` inside. */
  gateway?: string;
}

export interface Session {
  /** On the host. What is in the workspace and the home is untrusted: touch it only from inside a sandbox. */
  paths: { root: string; workspace: string; home: string };
  /** Rejects with a `SandboxError` when the sandbox would not start, and with the signal's reason after an abort. */
  start(launch: Launch): Promise<SandboxProcess>;
  /** A short path for this process to listen on until `close`. `start` hands the socket to the sandbox's user. */
  newSocketPath(): string;
  /** Replaces whatever is at each path in the home. */
  writeHome(files: SessionFile[]): Promise<void>;
  /** Ends any launch, and packs those of these paths in the home that exist into a blob. Pin it to keep it. */
  saveHome(paths: string[]): Promise<string>;
  restoreHome(blob: string): Promise<void>;
  /** Puts every tracked file back as the session's commit has it, then writes `overlays`. Other files stay. */
  restoreWorkspace(overlays: SessionFile[]): Promise<void>;
  /** Ends any launch, and commits the files in the workspace, whatever was done with git there. Pin it to keep it. */
  captureWorkspace(commit: { parent: string; message: string }): Promise<Candidate>;
  /** Ends every process and removes the directory. Never rejects. */
  close(): Promise<void>;
}
