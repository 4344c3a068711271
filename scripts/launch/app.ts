import { get } from "node:http";
import { type Child, type Environment, startChild } from "../services/child";
import { NEXT_PROGRAM, WEB_BUNDLE, WORKER_BUNDLE } from "../setup/build";
import { inheritedEnvironment } from "../support/inherited";
import { PATIENT_WASM } from "./node-flags";
import type { AppSecrets } from "./secrets";
import type { Settings } from "./settings";

export type Mode = "production" | "development";

/** New objects get 12 MB instead of 48. Not in the web app, where what each watcher waits with must die young. */
const SMALL_YOUNG_HEAP = "--max-semi-space-size=4";

/** Set, it stops glibc from raising its own threshold, and so large blocks go back to the system once freed. */
const MALLOC = { MALLOC_MMAP_THRESHOLD_: String(256 * 1024) };

interface Servers {
  databaseUrl: string;
  redisUrl: string;
}

/** What lib/platform/config.ts and next-auth read. */
export function appEnvironment(mode: Mode, settings: Settings, secrets: AppSecrets, servers: Servers): Environment {
  return {
    ...inheritedEnvironment(),
    ...settings.tuning,
    NODE_ENV: mode,
    PORT: String(settings.port),
    PROOFLINE_URL: settings.url,
    PROOFLINE_HOST: settings.host,
    PROOFLINE_WORKER_HOST: settings.workerHost,
    PROOFLINE_DATA_DIR: settings.dataDir,
    PROOFLINE_REPOSITORY_DIR: settings.repositoryDir,
    PROOFLINE_ENCRYPTION_KEY: secrets.encryptionKey,
    ...(secrets.fallbackEncryptionKey && { PROOFLINE_FALLBACK_ENCRYPTION_KEY: secrets.fallbackEncryptionKey }),
    NEXTAUTH_URL: settings.url,
    NEXTAUTH_SECRET: secrets.signInSecret,
    DATABASE_URL: servers.databaseUrl,
    REDIS_URL: servers.redisUrl,
  };
}

export function startWeb(mode: Mode, { host, port }: Settings, env: Environment): Child {
  const args = mode === "production" ? [WEB_BUNDLE] : [NEXT_PROGRAM, "dev", "--hostname", host, "--port", String(port)];
  return startChild({
    name: "The web app",
    command: [process.execPath, PATIENT_WASM, ...args],
    env: { ...env, ...MALLOC },
    stopSignal: "SIGTERM",
    graceSeconds: 3,
  });
}

export function startWorker(env: Environment): Child {
  return startChild({
    name: "The worker",
    command: [process.execPath, PATIENT_WASM, SMALL_YOUNG_HEAP, WORKER_BUNDLE],
    env: { ...env, ...MALLOC },
    stopSignal: "SIGTERM",
    graceSeconds: 30,
  });
}

/** Not with `fetch`, which would load an HTTP client of 15 MB into the launcher. */
export function isHealthy(localUrl: string): Promise<boolean> {
  return new Promise((resolve) => {
    get(`${localUrl}/api/health`, { agent: false, signal: AbortSignal.timeout(10_000) }, (response) =>
      resolve(response.resume().statusCode === 200),
    ).on("error", () => resolve(false));
  });
}
