// Gives a test file its own database, Redis and data folder, in the variables that the product reads. Files take turns
// in one process, since loading and warming up the product takes longer than most of them do.
import { randomBytes } from "node:crypto";
import { afterAll, inject, vi } from "vitest";
import { closeDatabase } from "@/lib/platform/database/transactions";
import { closeQueues } from "@/lib/platform/queue";
import { closeRedis } from "@/lib/platform/redis";
import { ensureDatabase, withConnection, withDatabaseName } from "@/scripts/database/connection";
import { redisUrl, startRedis } from "@/scripts/services/redis";
import { freePort } from "@/scripts/support/ports";
import { makeFolder, removeFolder } from "./folders";
import { REGISTRIES } from "./registries";

const randomHex = (bytes) => randomBytes(bytes).toString("hex");

const { adminUrl, appUrl, template } = inject("postgres");
const database = `test_${randomHex(8)}`;
const ownerUrl = await ensureDatabase(adminUrl, database, template);

// A server of its own, because the numbered databases of one Redis share their channels.
const redisServer = { port: await freePort(), password: randomHex(16) };
const redis = await startRedis(redisServer);
const dataDir = makeFolder();
const inherited = { ...process.env };

forgetSingletons();
Object.assign(process.env, {
  DATABASE_URL: withDatabaseName(appUrl, database),
  TEST_OWNER_DATABASE_URL: ownerUrl,
  REDIS_URL: redisUrl(redisServer),
  PROOFLINE_URL: "http://127.0.0.1:3000",
  NEXTAUTH_URL: "http://127.0.0.1:3000",
  NEXTAUTH_SECRET: randomHex(32),
  PROOFLINE_DATA_DIR: dataDir,
  PROOFLINE_PRIVATE_HOSTS: "127.0.0.1",
  PROOFLINE_ENCRYPTION_KEY: randomHex(32),
});

afterAll(async () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
  await Promise.all([closeQueues(), closeRedis(), closeDatabase()]);
  await withConnection(adminUrl, (db) => db.query(`DROP DATABASE ${database} WITH (FORCE)`));
  removeFolder(dataDir);
  await redis.stop();
  for (const name of Object.keys(process.env)) if (!(name in inherited)) delete process.env[name];
  Object.assign(process.env, inherited);
});

/** The settings are among them. Each is made again when it is next asked for. */
function forgetSingletons() {
  // Node never lets go of the log's context, and each further one slows down every promise.
  const lasting = [REGISTRIES, Symbol.for("proofline.log-context")];
  for (const key of Object.getOwnPropertySymbols(globalThis)) {
    if (key.description?.startsWith("proofline.") && !lasting.includes(key)) delete globalThis[key];
  }
}
