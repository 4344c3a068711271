// Plain JavaScript, because it is what turns the launcher's TypeScript into something that Node can run.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { INLINE_LIBRARIES } from "./inline-libraries.js";
import { ROOT } from "./installation.js";

/** @satisfies {import("esbuild").BuildOptions} */
export const BUNDLE_OPTIONS = {
  bundle: true,
  platform: "node",
  format: "esm",
  ...INLINE_LIBRARIES,
  absWorkingDir: ROOT,
};

/** They shape every bundle, and none imports them. */
const SETTINGS = [
  "tsconfig.json",
  "package-lock.json",
  "scripts/support/bundle.js",
  "scripts/support/inline-libraries.js",
];

/**
 * Does nothing while the files that `outfile` was made from are untouched. It is replaced in one step, since another
 * copy of Proofline may be about to load it.
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<void>}
 */
export async function bundle(entry, outfile) {
  const target = resolve(ROOT, outfile);
  const stamp = `${target}.inputs`;
  if (isUpToDate(stamp)) return;

  // Only a checkout has it.
  const { build, stop } = await import("esbuild");
  const began = Date.now();
  const draft = `${target}.${process.pid}`;
  const { metafile } = await build({ ...BUNDLE_OPTIONS, entryPoints: [entry], outfile: draft, metafile: true });
  await stop();
  renameSync(draft, target);

  const inputs = [...Object.keys(metafile.inputs).filter((path) => !path.includes("node_modules/")), ...SETTINGS];
  // A file that was saved during the build may not be in it.
  if (inputs.some((path) => changedAt(path) >= began)) return;
  writeFileSync(stamp, JSON.stringify([...inputs, outfile].map((path) => [path, changedAt(path)])));
}

/** @param {string} stamp */
function isUpToDate(stamp) {
  try {
    /** @type {[path: string, time: number][]} */
    const recorded = JSON.parse(readFileSync(stamp, "utf8"));
    return recorded.every(([path, time]) => changedAt(path) === time);
  } catch {
    return false;
  }
}

/**
 * In whole milliseconds, which survive a copy.
 * @param {string} path
 */
function changedAt(path) {
  return Math.floor(statSync(resolve(ROOT, path)).mtimeMs);
}

/** @param {string} name */
export function bundleCommand(name) {
  return bundle(`scripts/commands/${name}.ts`, commandBundle(name));
}

/** @param {string} name */
export function commandBundle(name) {
  return `dist/commands/${name}.js`;
}
