import { randomBytes } from "node:crypto";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { QueryResultRow } from "pg";
import { ensureDatabase, withConnection } from "../database/connection";
import { prepareDatabase } from "../database/prepare";
import { isHealthy } from "../launch/app";
import { PATIENT_WASM } from "../launch/node-flags";
import { type Environment, startChild } from "../services/child";
import { adminUrl, startPostgres } from "../services/postgres";
import { redisUrl, startRedis } from "../services/redis";
import { WEB_BUNDLE, WORKER_BUNDLE } from "../setup/build";
import { inheritedEnvironment } from "../support/inherited";
import { freePort } from "../support/ports";
import { RECORD_LEASES } from "./lease-history";
import { Part } from "./part";

export type Machine = Part & { url: string; dataDir: string };

/** Two web processes and two workers, each with a folder of its own. They share Postgres, Redis and the store. */
export interface Cluster {
  folder: string;
  repositoryDir: string;
  redisUrl: string;
  postgres: Part;
  redis: Part;
  webs: [Machine, Machine];
  workers: [Machine, Machine];
  parts: Part[];
  /** As the superuser, who sees every organisation. */
  query<Row extends QueryResultRow>(sql: string, values?: unknown[]): Promise<Row[]>;
}

const secret = (): string => randomBytes(32).toString("hex");

/** Runs the built product in `folder`, where each process also leaves its log. The caller must `stopCluster`. */
export async function startCluster(folder: string): Promise<Cluster> {
  const database = { folder: join(folder, "postgres"), port: await freePort(), password: secret(), disposable: true };
  const postgres = new Part("Postgres", () => startPostgres(database));
  await postgres.start();
  const queue = { port: await freePort(), password: secret() };
  const redis = new Part("Redis", () => startRedis(queue));
  await redis.start();

  const ownerUrl = await ensureDatabase(adminUrl(database), "proofline");
  const appUrl = await prepareDatabase(ownerUrl, secret());
  const query: Cluster["query"] = (sql, values) =>
    withConnection(ownerUrl, async (db) => (await db.query(sql, values)).rows);
  await query(RECORD_LEASES);

  const repositoryDir = join(folder, "repositories");
  mkdirSync(repositoryDir);
  const shared = sharedSettings(folder, `http://127.0.0.1:${await freePort()}`);
  const machine = (role: "web" | "worker", number: number) => {
    const name = `${role}-${number}`;
    const DATABASE_URL = `${appUrl}&application_name=${name}`;
    const servers = { DATABASE_URL, REDIS_URL: redisUrl(queue), PROOFLINE_REPOSITORY_DIR: repositoryDir };
    return newMachine(role, name, folder, { ...shared, ...servers });
  };
  const webs: Cluster["webs"] = [await machine("web", 1), await machine("web", 2)];
  const workers: Cluster["workers"] = [await machine("worker", 1), await machine("worker", 2)];

  const parts = [...workers, ...webs, redis, postgres];
  const cluster = { folder, repositoryDir, redisUrl: redisUrl(queue), postgres, redis, webs, workers, parts, query };
  await Promise.all(parts.map((part) => part.start()));
  return cluster;
}

export async function stopCluster({ parts }: Cluster): Promise<void> {
  for (const part of parts) await part.stop();
}

function sharedSettings(folder: string, url: string): Environment {
  return {
    ...inheritedEnvironment(),
    // The one variable that git and bubblewrap inherit, and so the mark by which a stray process is found.
    PATH: `${process.env.PATH}${delimiter}${folder}`,
    NODE_ENV: "production",
    PROOFLINE_URL: url,
    NEXTAUTH_URL: url,
    NEXTAUTH_SECRET: secret(),
    PROOFLINE_ENCRYPTION_KEY: secret(),
    PROOFLINE_PRIVATE_HOSTS: "127.0.0.1",
    PROOFLINE_ORGANISATION_SESSIONS: "8",
  };
}

async function newMachine(role: "web" | "worker", name: string, folder: string, shared: Environment): Promise<Machine> {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const dataDir = join(folder, name);
  mkdirSync(dataDir);
  const [bundle, portSetting] = role === "web" ? [WEB_BUNDLE, "PORT"] : [WORKER_BUNDLE, "PROOFLINE_WORKER_PORT"];
  const env = { ...shared, PROOFLINE_ROLE: role, PROOFLINE_DATA_DIR: dataDir, [portSetting]: port };

  const part = new Part(name, async () => {
    const log = openSync(join(folder, `${name}.log`), "a");
    const child = startChild({
      name,
      command: [process.execPath, PATIENT_WASM, bundle],
      env,
      log,
      stopSignal: "SIGTERM",
      graceSeconds: 30,
    });
    closeSync(log);
    await child.waitUntil(() => isHealthy(url));
    return child;
  });
  return Object.assign(part, { url, dataDir });
}
