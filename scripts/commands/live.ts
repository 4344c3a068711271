import { execa } from "execa";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";

/** A small real run, billed to the key that it is given. `npm test` never calls it. */
export async function main(args: string[]): Promise<void> {
  await prepareMachine({ postgres: true, redis: true, browser: false });
  await buildProduct();
  const line = ["--import", "tsx", "scripts/live.ts", ...args];
  const { exitCode } = await execa(process.execPath, line, { stdio: "inherit", reject: false });
  process.exitCode = exitCode ?? 1;
}
