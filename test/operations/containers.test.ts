// No container is started: each service's command and health check run here, on loopback, with its settings.
import { once } from "node:events";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { ensureDatabase } from "@/scripts/database/connection";
import { adminUrl } from "@/scripts/services/postgres";
import { openCluster } from "@/scripts/services/postgres-cluster";
import { freePort } from "@/scripts/support/ports";
import { findProgram } from "@/scripts/support/programs";
import { aFolder, pathWith } from "../setup/launcher";
import { PATIENCE, runCommand, startProcess } from "./processes";

/** The services as Compose itself reads them, beside the .env that the docs have people make. */
async function composeServices() {
  const project = aFolder();
  copyFileSync("docker-compose.yml", join(project, "docker-compose.yml"));
  cpSync("docker", join(project, "docker"), { recursive: true });
  writeFileSync(join(project, ".env"), (await runCommand(["secrets"], {})).stdout);
  const options = { cwd: project, env: { PATH: process.env.PATH, HOME: project }, extendEnv: false };
  return parse((await execa("docker-compose", ["config"], options)).stdout).services;
}

async function passesCheck({ healthcheck }, env) {
  const [form, ...words] = healthcheck.test;
  const [program, ...args] = form === "CMD" ? words : ["sh", "-c", ...words];
  return !(await execa(program, args, { env, reject: false })).failed;
}

const startService = (service, command, env, options?) =>
  startProcess(command, env, () => passesCheck(service, env), options);

/** The cluster and the database are what the image makes at its first start. */
async function startPostgres(service) {
  const { POSTGRES_PASSWORD: password, POSTGRES_DB: database } = service.environment;
  const server = { folder: join(aFolder(), "postgres"), port: await freePort(), password };
  const { program, user } = await openCluster(server.folder, password);
  const env = { PGDATA: server.folder, PGPORT: `${server.port}`, PATH: `${dirname(program)}:${process.env.PATH}` };
  const command = [...service.command, "--unix_socket_directories=", "--fsync=off"];
  await startService(service, command, env, { ...user, cwd: "/" });
  await ensureDatabase(adminUrl(server), database);
  return server.port;
}

async function startRedis(service) {
  const port = await freePort();
  const PATH = pathWith({ "redis-cli": `exec ${findProgram("redis-cli")} -p ${port} "$@"` });
  const command = [...service.command, "--bind", "127.0.0.1", "--port", `${port}`];
  await startService(service, command, { ...service.environment, PATH });
  return port;
}

test("only workers are let out of Docker's confinement, and nothing gets a capability", async () => {
  const { worker, ...others } = await composeServices();

  expect(worker.security_opt).toEqual([
    "no-new-privileges:true",
    expect.stringMatching(/^seccomp[=:]docker\/worker-seccomp\.json$/),
    "apparmor=unconfined",
    "systempaths=unconfined",
  ]);
  for (const service of Object.values(others)) expect(service.security_opt).toEqual(["no-new-privileges:true"]);
  for (const { privileged, cap_add } of [worker, ...Object.values(others)])
    expect(privileged ?? cap_add).toBeUndefined();
  expect([worker.cap_drop, others.web.cap_drop]).toEqual([["ALL"], ["ALL"]]);
  expect(readFileSync("Dockerfile", "utf8")).toMatch(/^USER node$/m);
  // Either would keep it from being scaled.
  expect(worker.ports ?? worker.container_name).toBeUndefined();
});

test("the services start together on an empty database, pass their health checks, and stop when told", async () => {
  const { postgres, redis, web, worker } = await composeServices();
  const [postgresPort, redisPort] = [await startPostgres(postgres), await startRedis(redis)];
  const store = aFolder();
  const settingsOf = async ({ environment }) => ({
    ...environment,
    DATABASE_URL: environment.DATABASE_URL.replace("@postgres:5432", `@127.0.0.1:${postgresPort}`),
    REDIS_URL: environment.REDIS_URL.replace("@redis:6379", `@127.0.0.1:${redisPort}`),
    PORT: `${await freePort()}`,
    PROOFLINE_PREVIEW_PORT: `${await freePort()}`,
    PROOFLINE_WORKER_PORT: `${await freePort()}`,
    PROOFLINE_DATA_DIR: aFolder(),
    PROOFLINE_REPOSITORY_DIR: store,
  });
  const [ofWeb, ofWorker] = [await settingsOf(web), await settingsOf(worker)];
  const statusOf = async (port, path) => (await fetch(`http://127.0.0.1:${port}${path}`)).status;

  const [webProcess, workerProcess] = await Promise.all([
    startService(web, ["scripts/proofline.js", ...web.command], ofWeb),
    startService(worker, ["scripts/proofline.js", ...worker.command], ofWorker),
  ]);

  await vi.waitUntil(async () => (await statusOf(ofWeb.PORT, "/api/health")) === 200, PATIENCE);
  expect(await statusOf(ofWorker.PROOFLINE_WORKER_PORT, "/api/metrics")).toBe(401);
  const [preview] = await once(get({ host: "127.0.0.1", port: ofWeb.PROOFLINE_PREVIEW_PORT }), "response");
  expect(await text(preview)).toContain("This preview has stopped");

  expect((await workerProcess.stop()).exitCode).toBe(0);
  expect(await passesCheck(worker, ofWorker)).toBe(false);
  expect(await statusOf(ofWeb.PORT, "/api/health")).toBe(503);
  expect(await passesCheck(web, ofWeb)).toBe(true);
  const { exitCode, all } = await webProcess.stop();
  expect(exitCode).toBe(0);
  for (const line of all.split("\n")) expect(JSON.parse(line)).toHaveProperty("level");
});

test("a worker refuses to start without what it shares, and names it", async () => {
  const { exitCode, stderr } = await runCommand(["worker"], { REDIS_URL: process.env.REDIS_URL });

  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/Set DATABASE_URL, PROOFLINE_URL, PROOFLINE_REPOSITORY_DIR, PROOFLINE_ENCRYPTION_KEY, /);
});

test("inside a sandbox that masks a file under /proc, a worker refuses and names the cause", async () => {
  const outer = ["--dev-bind", "/", "/", "--ro-bind", "/dev/null", "/proc/version", "--die-with-parent"];
  const env = {
    PROOFLINE_DATA_DIR: aFolder(),
    PROOFLINE_REPOSITORY_DIR: aFolder(),
    PROOFLINE_SIGN_IN_SECRET: process.env.NEXTAUTH_SECRET,
  };

  const { exitCode, stderr } = await execa("bwrap", [...outer, "node", "scripts/bootstrap.js", "worker"], {
    env,
    reject: false,
  });

  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^A sandbox cannot start here .*masks .*\/proc\/version.*systempaths=unconfined/);
});
