import { prepareDatabase } from "../database/prepare";
import { type Service, supervise } from "../services/supervisor";
import { buildProduct, buildWorker, generateClient, watchWorker } from "../setup/build";
import { prepareMachine } from "../setup/machine";
import { offerChromium } from "../setup/system-packages";
import { requireFreePort } from "../support/ports";
import { Refusal } from "../support/refusal";
import { appEnvironment, isHealthy, type Mode, startWeb, startWorker } from "./app";
import { claimDataFolder } from "./data-folder";
import { appRolePassword, appSecrets } from "./secrets";
import { provideDatabase, provideRedis, requireRepositoryStore } from "./servers";
import { readSettings, type Settings } from "./settings";
import { stopRequested } from "./stop-request";

/** The app is stopped before the servers that it needs in order to stop well. */
interface Running {
  app: Service[];
  servers: Service[];
}

/** Sets up what is missing, then runs all of Proofline until it is asked to stop. */
export async function launch(mode: Mode): Promise<void> {
  // What can be refused at once comes before what takes minutes.
  const settings = readSettings(process.env);
  claimDataFolder(settings.dataDir);
  await requireRepositoryStore(settings);
  await requireFreePort(settings.host, settings.port);
  await prepareMachine({ postgres: !settings.databaseUrl, redis: !settings.redisUrl, browser: false });
  await offerChromium();
  if (mode === "production") {
    await buildProduct();
  } else {
    await generateClient();
    await buildWorker();
  }

  const running: Running = { app: [], servers: [] };
  const stopping = stopRequested();
  try {
    await Promise.race([stopping, startAll(mode, settings, running).then(() => stopping)]);
    console.log("Stopping…");
  } finally {
    for (const services of [running.app, running.servers]) await Promise.all(services.map(({ stop }) => stop()));
  }
}

async function startAll(mode: Mode, settings: Settings, running: Running): Promise<void> {
  console.log(`Starting, with data in ${settings.dataDir}…`);
  const secrets = appSecrets(settings);
  const ownerUrl = await provideDatabase(settings, running.servers);
  const databaseUrl = await prepareDatabase(ownerUrl, appRolePassword(secrets));
  const redisUrl = await provideRedis(settings, running.servers);
  const env = appEnvironment(mode, settings, secrets, { databaseUrl, redisUrl });

  const [firstWeb, firstWorker] = [startWeb(mode, settings, env), startWorker(env)];
  const web = supervise(firstWeb, () => startWeb(mode, settings, env));
  const worker = supervise(firstWorker, () => startWorker(env));
  running.app.push(web, worker);

  // One that ends before Proofline was ever healthy would only end again, so that fails the start.
  const ending = await Promise.race([firstWeb.waitUntil(() => isHealthy(settings.localUrl)), firstWorker.ended]);
  if (ending) throw new Refusal(ending);
  if (mode === "development") await watchWorker(worker.reload);
  console.log(`\nProofline is ready at ${settings.url}\n`);
}
