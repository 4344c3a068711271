import { type Child, type ChildSpec, type Environment, startChild } from "../services/child";
import { isHealthy } from "./app";
import { readSettings } from "./settings";

/** Long enough for a start that has to build first. */
const START_SECONDS = 900;

/** Runs `npm start` with exactly these variables, and resolves once it is healthy. */
export async function startCopy(env: Environment): Promise<{ localUrl: string; npm: Child }> {
  const { localUrl } = readSettings(env);
  const command: ChildSpec["command"] = ["npm", "start", "--silent"];
  const npm = startChild({ name: "npm start", command, env, stopSignal: "SIGTERM", graceSeconds: 45 });
  await npm.waitUntil(() => isHealthy(localUrl), START_SECONDS);
  return { localUrl, npm };
}
