import { startCopy } from "@/scripts/launch/copy";
import { inheritedEnvironment } from "@/scripts/support/inherited";
import { freePort } from "@/scripts/support/ports";
import { makeFolder, removeFolder } from "@/test/setup/folders";

/**
 * The real `npm start`, by default on a free port and a new data folder. A setting that needs the port is given by a
 * function: `startProduct((port) => ({ PROOFLINE_URL: "http://proofline.test:" + port }))`.
 */
export async function startProduct(settings = {}) {
  const port = await freePort();
  const given = typeof settings === "function" ? settings(port) : settings;
  const env = {
    ...inheritedEnvironment(),
    PORT: String(port),
    PROOFLINE_DATA_DIR: given.PROOFLINE_DATA_DIR ?? makeFolder(),
    PROOFLINE_PRIVATE_HOSTS: "127.0.0.1,127.0.0.2",
    PROOFLINE_LOG_LEVEL: "warn",
    ...given,
  };
  const { localUrl, npm } = await startCopy(env);

  return {
    url: env.PROOFLINE_URL ?? localUrl,
    localUrl,
    /** Pass it to `startProduct` to start again on the same port and data. */
    env,
    pid: npm.pid,
    stop: npm.stop,
    async discard() {
      await npm.stop();
      removeFolder(env.PROOFLINE_DATA_DIR);
    },
  };
}
