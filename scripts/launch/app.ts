import { type Child, type Environment, startChild } from "../services/child";
import { NEXT_PROGRAM, WORKER_BUNDLE } from "../setup/build";
import { inheritedEnvironment } from "../support/inherited";
import type { Secrets } from "./secrets";
import type { Settings } from "./settings";

export type Mode = "production" | "development";

interface Servers {
  databaseUrl: string;
  redisUrl: string;
}

/** What lib/platform/config.ts and next-auth read. */
export function appEnvironment(mode: Mode, settings: Settings, secrets: Secrets, servers: Servers): Environment {
  return {
    ...inheritedEnvironment(),
    ...settings.tuning,
    NODE_ENV: mode,
    PROOFLINE_URL: settings.url,
    PROOFLINE_HOST: settings.host,
    PROOFLINE_DATA_DIR: settings.dataDir,
    PROOFLINE_ENCRYPTION_KEY: secrets.encryptionKey,
    NEXTAUTH_URL: settings.url,
    NEXTAUTH_SECRET: secrets.signInSecret,
    DATABASE_URL: servers.databaseUrl,
    REDIS_URL: servers.redisUrl,
  };
}

export function startWeb(mode: Mode, { host, port }: Settings, env: Environment): Child {
  const verb = mode === "production" ? "start" : "dev";
  return startChild({
    name: "The web app",
    command: [process.execPath, NEXT_PROGRAM, verb, "--hostname", host, "--port", String(port)],
    env,
    stopSignal: "SIGTERM",
    // Next waits for every open response, and an event stream never ends. Watchers resume from their last event.
    graceSeconds: 3,
  });
}

export function startWorker(env: Environment): Child {
  const command: [string, string] = [process.execPath, WORKER_BUNDLE];
  return startChild({ name: "The worker", command, env, stopSignal: "SIGTERM", graceSeconds: 15 });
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
