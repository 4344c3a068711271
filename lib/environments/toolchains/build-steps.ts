import { TOOL_NAMES } from "@/lib/contracts/environment";
import type { Wanted } from "./plan";
import { RECIPES, TOOLCHAINS } from "./tools";
import { ANY_VERSION, condaRange, npmPackage } from "./versions";

interface BuildStep {
  /** Such as "Install Node 22". */
  name: string;
  command: string[];
  /** What people can do when it fails. */
  advice: string;
  /** What it prints when the version is at fault. */
  noSuchVersion?: RegExp;
}

const CHOOSE_ANOTHER = "If that version is not to be had, set another in the project's environment.";
const NO_SUCH_VERSION = /Could not solve for environment specs|\bETARGET\b/;

export function nameOf({ tool, version }: Wanted): string {
  return version === ANY_VERSION ? TOOL_NAMES[tool] : `${TOOL_NAMES[tool]} ${version}`;
}

export function buildSteps(installs: Wanted[], setup: string): BuildStep[] {
  const runSetup = {
    name: "Run the setup script",
    command: ["bash", "-e", "-o", "pipefail", "-c", setup, "setup"],
    advice: "Mend the script in the project's environment.",
  };
  return [...installs.map(installStep), ...(setup.trim() ? [runSetup] : [])];
}

/** Each tool has a folder of its own, so that no two have to agree on the version of a library. */
function installStep(wanted: Wanted): BuildStep {
  const { tool, version } = wanted;
  const prefix = `${TOOLCHAINS}/${tool}`;
  const [main, ...others] = RECIPES[tool].conda ?? [];
  const command = main
    ? ["micromamba", "create", "--prefix", prefix, `${main} ${condaRange(version)}`, ...others]
    : ["npm", "install", "--global", "--prefix", prefix, npmPackage(tool, version)];
  return { name: `Install ${nameOf(wanted)}`, command, advice: CHOOSE_ANOTHER, noSuchVersion: NO_SUCH_VERSION };
}
