import { BUN } from "@/lib/checks/detection/package-managers";
import { manifestsIn, patchesIn } from "./manifests";
import { type Installer, MANAGERS_FOLDER, NODE_VARIABLES } from "./split-install";

const NEEDS_MORE = /@(file:|link:|github:|git\+|\.{1,2}\/)/;

/** Bun runs a package's scripts only as it links it, so each session links for itself, from the unpacked packages. */
export const bun: Installer = async (command, folder) => {
  const lockfile = command === BUN.locked ? await folder.read("bun.lock") : null;
  if (lockfile === null || NEEDS_MORE.test(lockfile)) return null;
  const downloads = ["~/.bun/install/cache"];
  return {
    inputs: ["bun.lock", ...manifestsIn(folder), ...patchesIn(folder)],
    settings: [".npmrc", "bunfig.toml"],
    variables: NODE_VARIABLES,
    withoutScripts: `${command} --ignore-scripts`,
    scripts: command,
    kept: [...downloads, `~/${MANAGERS_FOLDER}`],
    downloads,
    sources: lockfile.match(/"https?:[^"]+"/g) ?? [],
  };
};
