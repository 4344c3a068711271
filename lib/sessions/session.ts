import type { Readable } from "node:stream";
import type { Candidate } from "@/lib/core/phase";
import type { Repository } from "@/lib/git/repository";
import type { Network } from "./egress/network";
import type { Forward, SandboxProcess } from "./sandbox/driver";
import type { SharedHistory } from "./workspace/history";

/** Where things are, seen from inside. */
export const WORKSPACE = "/workspace";
export const HOME = "/home/agent";
export const CHECKS = "/checks";
export const ENV = "/env";
/** On every launch's PATH. */
export const OUR_PROGRAMS = "/opt/proofline/bin";
export const GATEWAY_PORT = 4141;
export const GATEWAY_URL = `http://127.0.0.1:${GATEWAY_PORT}`;

export interface SessionFile {
  /** Relative, and without `..`. */
  path: string;
  content: string;
}

/** A project's toolchains and what its setup script left, as this machine has them. */
export interface Environment {
  /** Names all that it is made of, this machine's own toolchains included. */
  key: string;
  /** By the tool's name. */
  versions: Record<string, string>;
  /** On the host, and read-only at /env. Null when nothing had to be built. */
  folder: string | null;
  /** Folders inside, for the PATH. */
  path: string[];
  /** The host's Chromium, for a project that tests in a browser. */
  browser: string | null;
}

export interface SessionOptions {
  repository: Repository;
  /** The workspace starts with this commit's files. */
  commit: string;
  /** Git's HEAD in the workspace, `commit` by default. What differs between them shows as uncommitted work. */
  head?: string;
  /** Saves packing what many sessions have in common. The session can read all that its commit reaches. */
  history?: SharedHistory;
  writable: boolean;
  /** Read-only under /checks. */
  criteriaFiles: SessionFile[];
  /** Ends every launch and refuses new ones. The workspace and the home can still be saved. */
  signal: AbortSignal;
  /** Without one, only the operator's registries can be reached. */
  network?: Network;
  /** Without one, a session has this machine's toolchains. */
  environment?: Environment;
  /** Makes /env writable. Only for the session that builds it. */
  building?: boolean;
  /** For every launch. */
  variables?: Record<string, string>;
  /** Laid over the workspace, and never captured. */
  files?: SessionFile[];
  /** What a launch that is `shown` hides. */
  secrets?: string[];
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
  /** More such sockets, each answering at a port of the loopback inside. */
  forwards?: Forward[];
  /** Lets the worker `connect` to the ports that it listens on. */
  serves?: boolean;
  /** Its output is text that people will see, so the project's secrets are redacted in both streams. */
  shown?: boolean;
}

export interface Session {
  /** On the host. What is in the workspace and the home is untrusted: touch it only from inside a sandbox. */
  paths: { root: string; workspace: string; home: string };
  environment: Environment;
  /** The project's, to be redacted from whatever is kept or shown of this session. */
  secrets: string[];
  /** Rejects with a `SandboxError` when the sandbox would not start, and with the signal's reason after an abort. */
  start(launch: Launch): Promise<SandboxProcess>;
  /** Like `start`, but it runs until the session ends, and every later launch finds its `port` on its own loopback. */
  startService(launch: Launch, port: number): Promise<SandboxProcess>;
  hasService(port: number): boolean;
  /** Stops every process of the running launches where it stands. Services go on. */
  freeze(): Promise<void>;
  thaw(): Promise<void>;
  /** A short path for this process to listen on until `close`. `start` hands the socket to the sandbox's user. */
  newSocketPath(): string;
  /** A text file as the session's commit has it. Null for anything else, and for a longer one. */
  readFile(path: string, maxBytes: number): Promise<string | null>;
  /** Replaces whatever is at each path in the home. */
  writeHome(files: SessionFile[]): Promise<void>;
  /** Ends any launch, and packs those of these paths in the home that exist into a blob. Pin it to keep it. */
  saveHome(paths: string[]): Promise<string>;
  restoreHome(blob: string): Promise<void>;
  /** Puts every tracked file back as the session's commit has it, then writes `overlays`. Other files stay. */
  restoreWorkspace(overlays: SessionFile[]): Promise<void>;
  /** Ends any launch, and commits the files in the workspace, whatever was done with git there. Pin it to keep it. */
  captureWorkspace(commit: { parent: string; message: string }): Promise<Candidate>;
  /** The same, but launches are left as they are. Freeze them first, or files may change while they are read. */
  captureFrozen(commit: { parent: string; message: string }): Promise<Candidate>;
  /** The files that `generate` adds to the workspace are never captured. */
  withoutCapturing(generate: () => Promise<void>): Promise<void>;
  /** Ends every process, for good. Never rejects. */
  stop(): Promise<void>;
  /** Stops it and removes the directory. Never rejects. */
  close(): Promise<void>;
}
