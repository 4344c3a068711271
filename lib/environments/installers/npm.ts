import { posix } from "node:path";
import { z } from "zod";
import { NPM } from "@/lib/checks/detection/package-managers";
import { parseJson } from "@/lib/checks/parse-json";
import { manifestsIn } from "./manifests";
import { type Installer, NODE_VARIABLES } from "./split-install";

const PLAIN_INSTALL = /^npm ci( --(no-audit|no-fund|legacy-peer-deps))*$/;

const lockfileSchema = z.object({
  packages: z.record(z.string(), z.object({ resolved: z.string().optional(), link: z.boolean().optional() })),
});

export const npm: Installer = async (command, folder) => {
  // npm prefers a shrinkwrap file.
  const lockfile = NPM.lockfiles.findLast(folder.has);
  if (!PLAIN_INSTALL.test(command) || !lockfile) return null;
  const locked = lockfileSchema.safeParse(parseJson((await folder.read(lockfile)) ?? "")).data;
  const packages = Object.entries(locked?.packages ?? {});
  const own = packages.map(([path]) => path).filter((path) => !path.includes("node_modules/"));
  // A package from git is built as it is fetched, and one from a file is not among the manifests.
  const isFetched = packages.every(([, { resolved, link }]) => link || !resolved || /^https?:/.test(resolved));
  if (own.length === packages.length || !isFetched || own.some((path) => path.startsWith(".."))) return null;

  return {
    inputs: [lockfile, ...manifestsIn(folder)],
    settings: [".npmrc"],
    variables: NODE_VARIABLES,
    withoutScripts: `${command} --ignore-scripts --git=false --prefer-offline --cache ~/.npm`,
    // A rebuild runs every install script, the project's own too. Only `prepare` is left of what `npm ci` would run.
    scripts: "npm rebuild && npm run prepare --if-present",
    kept: own.map((path) => posix.join(path, "node_modules")),
    downloads: ["~/.npm/_cacache"],
  };
};
