// Gives a test file its own database, Redis and data folder, in the variables that the product reads.
import { randomBytes } from "node:crypto";
import { afterAll, inject } from "vitest";
import { ensureDatabase, withConnection, withDatabaseName } from "@/scripts/database/connection";
import { redisUrl, startRedis } from "@/scripts/services/redis";
import { freePort } from "@/scripts/support/ports";
import { makeFolder, removeFolder } from "./folders";

const randomHex = (bytes) => randomBytes(bytes).toString("hex");

const { adminUrl, appUrl, template } = inject("postgres");
const database = `test_${randomHex(8)}`;
const ownerUrl = await ensureDatabase(adminUrl, database, template);

// A server of its own, because the numbered databases of one Redis share their channels.
const redisServer = { port: await freePort(), password: randomHex(16) };
const redis = await startRedis(redisServer);
const dataDir = makeFolder();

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
  PROOFLINE_LOG_LEVEL: process.env.PROOFLINE_LOG_LEVEL ?? "error",
});

afterAll(async () => {
  await withConnection(adminUrl, (db) => db.query(`DROP DATABASE ${database} WITH (FORCE)`));
  removeFolder(dataDir);
  await redis.stop();
});
