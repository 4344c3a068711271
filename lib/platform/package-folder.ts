import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** As in `@openai/codex-linux-x64`, which holds the program of `@openai/codex`. */
const PLATFORM_SUFFIX = /-linux-[\w-]+$/;

/**
 * Where npm put a package: beside Proofline, above it, or inside the package that needs it. The search begins in the
 * folder in which all of our processes start, because their own code is bundled.
 */
export function findPackage(name: string): string | undefined {
  const owner = name.replace(PLATFORM_SUFFIX, "");
  // Looked for from anywhere else, it could be another project's version.
  const from = owner === name ? process.cwd() : findPackage(owner);
  const places = from ? createRequire(join(from, "package.json")).resolve.paths(name) : null;
  const folder = places?.map((place) => join(place, name)).find((path) => existsSync(join(path, "package.json")));
  return folder && realpathSync(folder);
}

export function packageFolder(name: string): string {
  const folder = findPackage(name);
  if (!folder) throw new Error(`The package ${name} is not installed. \`proofline doctor\` says how to get it.`);
  return folder;
}
