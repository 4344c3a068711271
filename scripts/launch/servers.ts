import { join } from "node:path";
import { ensureDatabase } from "../database/connection";
import { prepareDatabase } from "../database/prepare";
import { adminUrl, startPostgres } from "../services/postgres";
import { redisTrouble, redisUrl, startRedis } from "../services/redis";
import { type Service, supervise } from "../services/supervisor";
import { freePort } from "../support/ports";
import { Refusal } from "../support/refusal";
import type { Secrets } from "./secrets";
import type { Settings } from "./settings";

/** The app's address for a migrated database: the operator's, or else our own, which joins `running`. */
export async function provideDatabase(settings: Settings, secrets: Secrets, running: Service[]): Promise<string> {
  if (settings.databaseUrl) return prepareDatabase(settings.databaseUrl, secrets.databaseAppPassword);

  const folder = join(settings.dataDir, "postgres");
  const server = { folder, port: await freePort(), password: secrets.databaseAdminPassword };
  running.push(supervise(await startPostgres(server), () => startPostgres(server)));
  return prepareDatabase(await ensureDatabase(adminUrl(server), "proofline"), secrets.databaseAppPassword);
}

/** The address of the operator's Redis, or else of our own, which joins `running`. */
export async function provideRedis(settings: Settings, secrets: Secrets, running: Service[]): Promise<string> {
  if (settings.redisUrl) {
    const trouble = await redisTrouble(settings.redisUrl);
    if (trouble) throw new Refusal(`The server of REDIS_URL cannot be used: ${trouble}`);
    return settings.redisUrl;
  }

  const server = { port: await freePort(), password: secrets.redisPassword };
  running.push(supervise(await startRedis(server), () => startRedis(server)));
  return redisUrl(server);
}
