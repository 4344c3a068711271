import { PNPM } from "@/lib/checks/detection/package-managers";
import { manifestsIn, modulesFolders, patchesIn, programsIn } from "./manifests";
import { type Installer, MANAGERS_FOLDER, NODE_VARIABLES } from "./split-install";

/** A hook, a package from git, and one that is copied from the repository's own files. */
const NEEDS_MORE = /^pnpmfileChecksum:|\btype: (git|directory)\b|codeload\.github\.com|\bgitHosted: true|[\s@'"]file:/m;

export const pnpm: Installer = async (command, folder) => {
  const lockfile = command === PNPM.locked ? await folder.read("pnpm-lock.yaml") : null;
  if (lockfile === null || NEEDS_MORE.test(lockfile)) return null;
  return {
    inputs: ["pnpm-lock.yaml", ...manifestsIn(folder), ...patchesIn(folder), ...(await programsIn(folder))],
    settings: [".npmrc", "pnpm-workspace.yaml"],
    variables: NODE_VARIABLES,
    withoutScripts: `${command} --ignore-scripts --ignore-pnpmfile`,
    scripts: "pnpm rebuild --pending --recursive --include-workspace-root",
    kept: [...modulesFolders(folder), `~/${MANAGERS_FOLDER}`],
    // For a project below the root, pnpm takes the second: it wants its store where it can make hard links.
    downloads: ["~/.local/share/pnpm/store", "/workspace/.pnpm-store", "~/.npm/_cacache"],
  };
};
