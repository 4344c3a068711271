import { statSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import { ensureDatabase } from "../database/connection";
import { adminUrl, type PostgresServer, startPostgres } from "../services/postgres";
import { redisTrouble, redisUrl, startRedis } from "../services/redis";
import { type Service, supervise } from "../services/supervisor";
import { freePort } from "../support/ports";
import { messageOf, Refusal } from "../support/refusal";
import { loadSecrets } from "./secrets";
import type { Settings } from "./settings";

export const EMBEDDED_DATABASE = "proofline";

export function embeddedPostgres({ dataDir }: Settings): Omit<PostgresServer, "port"> {
  return { folder: join(dataDir, "postgres"), password: loadSecrets(dataDir).databasePassword };
}

/** Its owner's address for the database: the operator's, or else our own, which joins `running`. */
export async function provideDatabase(settings: Settings, running: Service[]): Promise<string> {
  if (settings.databaseUrl) return settings.databaseUrl;

  const server = { ...embeddedPostgres(settings), port: await freePort() };
  running.push(supervise(await startPostgres(server), () => startPostgres(server)));
  return ensureDatabase(adminUrl(server), EMBEDDED_DATABASE);
}

/** The address of the operator's Redis, or else of our own, which joins `running`. */
export async function provideRedis(settings: Settings, running: Service[]): Promise<string> {
  if (settings.redisUrl) {
    const trouble = await redisTrouble(settings.redisUrl);
    if (trouble) throw new Refusal(`The server of REDIS_URL cannot be used: ${trouble}`);
    return settings.redisUrl;
  }

  const server = { port: await freePort(), password: loadSecrets(settings.dataDir).redisPassword };
  running.push(supervise(await startRedis(server), () => startRedis(server)));
  return redisUrl(server);
}

/** One outside the data folder is never made: a volume that failed to mount would fill this machine's own disk. */
export async function requireRepositoryStore({ dataDir, repositoryDir }: Settings): Promise<void> {
  if (repositoryDir === join(dataDir, "repositories")) return;
  try {
    if (!statSync(repositoryDir).isDirectory()) throw new Error("it is a file");
    await access(repositoryDir, constants.R_OK | constants.W_OK | constants.X_OK);
  } catch (error) {
    throw new Refusal(`PROOFLINE_REPOSITORY_DIR must be a folder that this user can write to (${messageOf(error)}).`);
  }
}
