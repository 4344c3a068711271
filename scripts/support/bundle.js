// Plain JavaScript, because it is what turns the launcher's TypeScript into something that Node can run.
import { rename } from "node:fs/promises";
import { build, stop } from "esbuild";

/** @satisfies {import("esbuild").BuildOptions} */
export const BUNDLE_OPTIONS = { bundle: true, platform: "node", format: "esm", packages: "external" };

/**
 * Replaces `outfile` in one step, since another copy of Proofline may be about to load it.
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<void>}
 */
export async function bundle(entry, outfile) {
  const draft = `${outfile}.${process.pid}`;
  await build({ ...BUNDLE_OPTIONS, entryPoints: [entry], outfile: draft });
  await stop();
  await rename(draft, outfile);
}
