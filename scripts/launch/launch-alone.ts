import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { prepareDatabase } from "../database/prepare";
import { buildProduct, buildWorker, generateClient, WEB_BUNDLE, WORKER_BUNDLE } from "../setup/build";
import { prepareMachine } from "../setup/machine";
import { requireFreePort } from "../support/ports";
import { Refusal } from "../support/refusal";
import { appEnvironment } from "./app";
import { claimDataFolder } from "./data-folder";
import { appRolePassword, appSecrets } from "./secrets";
import { provideDatabase, provideRedis, requireRepositoryStore } from "./servers";
import { readSettings } from "./settings";

/** A process that made up its own would work, and share nothing with the others. */
const SHARED = [
  "DATABASE_URL",
  "REDIS_URL",
  "PROOFLINE_URL",
  "PROOFLINE_REPOSITORY_DIR",
  "PROOFLINE_ENCRYPTION_KEY",
  "PROOFLINE_SIGN_IN_SECRET",
];

/** This process becomes the web app or a worker, so that whatever supervises it signals the real thing. */
export async function launchAlone(role: "web" | "worker"): Promise<never> {
  const settings = readSettings(process.env);
  const missing = SHARED.filter((name) => !process.env[name]);
  if (missing.length > 0) {
    throw new Refusal(`A ${role} process needs what it shares with the others. Set ${missing.join(", ")}.`);
  }
  await requireRepositoryStore(settings);
  if (role === "web") await requireFreePort(settings.host, settings.port);
  else claimDataFolder(settings.dataDir);
  await prepareMachine({ postgres: false, redis: false, browser: false, sandbox: role === "worker" });
  await (role === "web" ? buildProduct() : generateClient().then(buildWorker));

  const secrets = appSecrets(settings);
  const redisUrl = await provideRedis(settings, []);
  const databaseUrl = await prepareDatabase(await provideDatabase(settings, []), appRolePassword(secrets));
  const env = { ...appEnvironment("production", settings, secrets, { databaseUrl, redisUrl }), PROOFLINE_ROLE: role };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);

  await import(pathToFileURL(resolve(role === "web" ? WEB_BUNDLE : WORKER_BUNDLE)).href);
  // It exits by itself, when it is told to stop.
  return new Promise(() => {});
}
