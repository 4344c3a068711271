import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeSandboxFolder } from "@/lib/sessions/directory";
import { startCopy } from "@/scripts/launch/copy";
import type { Environment } from "@/scripts/services/child";
import { inheritedEnvironment } from "@/scripts/support/inherited";
import { freePort } from "@/scripts/support/ports";

/** All that differs from the defaults. */
const SETTINGS = {
  PROOFLINE_WORKER_SESSIONS: "64",
  PROOFLINE_ORGANISATION_SESSIONS: "64",
  PROOFLINE_PRIVATE_HOSTS: "127.0.0.1",
  PROOFLINE_LOG_LEVEL: "error",
};

export interface Product {
  url: string;
  dataDir: string;
  /** Of `npm start`, from which every other process descends. */
  pid: number;
  stop(): Promise<void>;
}

/** Under root, Postgres and the sandboxes run as other users, who must be able to pass through it. */
export function makeScratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "proofline-bench-"));
  chmodSync(folder, 0o711);
  return folder;
}

export async function inScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = makeScratchFolder();
  return use(folder).finally(() => removeSandboxFolder(folder));
}

/** The real `npm start`, on a free port. Resolves once it is healthy. */
export async function startProduct(dataDir: string, settings: Environment = {}): Promise<Product> {
  const env = { ...inheritedEnvironment(), ...SETTINGS, PORT: String(await freePort()), PROOFLINE_DATA_DIR: dataDir };
  const { localUrl, npm } = await startCopy({ ...env, ...settings });
  if (npm.pid === undefined) throw new Error("npm start has no process.");
  return { url: localUrl, dataDir, pid: npm.pid, stop: npm.stop };
}
