import { buildProduct } from "../setup/build";
import { bundleCommand } from "../support/bundle.js";
import { SERVER_COMMANDS } from "../support/server-commands";

/** Builds all that `files` in package.json names. */
export async function main(): Promise<void> {
  await buildProduct();
  for (const name of ["proofline", ...SERVER_COMMANDS.map(({ file }) => file)]) await bundleCommand(name);
}
