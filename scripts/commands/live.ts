import { runLive } from "../live";
import { readLiveOptions } from "../live-options";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";

/** A small real run, billed to the key that it is given. `npm test` never calls it. */
export async function main(args: string[]): Promise<void> {
  const options = readLiveOptions(args, process.env);
  await prepareMachine({ postgres: true, redis: true, browser: false });
  await buildProduct();
  process.exitCode = (await runLive(options)) ? 0 : 1;
}
