import { type Child, type Environment, startChild } from "../services/child";
import { NEXT_PROGRAM, WEB_BUNDLE, WORKER_BUNDLE } from "../setup/build";
import { inheritedEnvironment } from "../support/inherited";
import type { AppSecrets } from "./secrets";
import type { Settings } from "./settings";

export type Mode = "production" | "development";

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
    command: [process.execPath, ...args],
    env,
    stopSignal: "SIGTERM",
    graceSeconds: 3,
  });
}

export function startWorker(env: Environment): Child {
  const command: [string, string] = [process.execPath, WORKER_BUNDLE];
  return startChild({ name: "The worker", command, env, stopSignal: "SIGTERM", graceSeconds: 30 });
}

export async function isHealthy(localUrl: string): Promise<boolean> {
  try {
    const response = await fetch(`${localUrl}/api/health`, { signal: AbortSignal.timeout(10_000) });
    await response.body?.cancel();
    return response.ok;
  } catch {
    return false;
  }
}
