import { jsonOf, tableOf } from "@/bench/report";
import { chooseMeasures, takeMeasures } from "@/bench/run-bench";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";

/** `npm run bench -- [--json] [NAME…]`. It fails when a measure cannot be taken, and not when a target is missed. */
export async function main(args: string[]): Promise<void> {
  // Without the `--`, npm keeps the flag for itself and passes it on as a setting.
  const json = args.includes("--json") || process.env.npm_config_json === "true";
  const measures = chooseMeasures(args.filter((arg) => arg !== "--json"));
  await prepareMachine({ postgres: true, redis: true, browser: true });
  await buildProduct();

  const taken = await takeMeasures(measures);
  console.log(tableOf(taken));
  if (json) console.log(jsonOf(taken));
  process.exitCode = taken.some(({ figure }) => Number.isNaN(figure.value)) ? 1 : 0;
}
