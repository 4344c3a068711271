import { YARN, YARN_BERRY } from "@/lib/checks/detection/package-managers";
import { manifestsIn, modulesFolders, patchesIn, programsIn } from "./manifests";
import { type Installer, MANAGERS_FOLDER, NODE_VARIABLES } from "./split-install";

/** A package from git is built as it is fetched, and one from a file is not among the manifests. */
const NEEDS_MORE = /@(file|link|portal|exec|github|git(\+\w+)?):|codeload\.github\.com|\.git#|#commit=/;
/** A copy of Yarn that the repository brings is code like any other. */
const OUR_OWN_YARN = "YARN_IGNORE_PATH=1";

export const yarnClassic: Installer = async (command, folder) => {
  const lockfile = command === YARN.locked ? await folder.read("yarn.lock") : null;
  if (lockfile === null || NEEDS_MORE.test(lockfile)) return null;
  const downloads = ["~/.cache/yarn"];
  return {
    inputs: ["yarn.lock", ...manifestsIn(folder), ...(await programsIn(folder))],
    settings: [".npmrc", ".yarnrc"],
    variables: NODE_VARIABLES,
    // Without its record of the install, Yarn runs every script the next time.
    withoutScripts: `${OUR_OWN_YARN} ${command} --ignore-scripts && rm -f node_modules/.yarn-integrity`,
    scripts: `${command} --prefer-offline`,
    kept: [...modulesFolders(folder), ...downloads, `~/${MANAGERS_FOLDER}`],
    downloads,
  };
};

export const yarnBerry: Installer = async (command, folder) => {
  const lockfile = command === YARN_BERRY.locked ? await folder.read("yarn.lock") : null;
  if (lockfile === null || NEEDS_MORE.test(lockfile)) return null;
  const hasPlugins = /^\W*plugins\b/m.test((await folder.read(".yarnrc.yml")) ?? "");
  const commitsItsPackages = folder.paths.some((path) => path.startsWith(".yarn/cache/") || path === ".pnp.cjs");
  if (hasPlugins || commitsItsPackages) return null;
  const downloads = ["~/.yarn/berry/cache", ".yarn/cache"];
  return {
    inputs: ["yarn.lock", ...manifestsIn(folder), ...patchesIn(folder), ...(await programsIn(folder))],
    settings: [".yarnrc.yml"],
    variables: NODE_VARIABLES,
    withoutScripts: `${OUR_OWN_YARN} ${command} --mode=skip-build`,
    scripts: command,
    kept: [...modulesFolders(folder), ...downloads, `~/${MANAGERS_FOLDER}`],
    downloads,
  };
};
