import { posix } from "node:path";
import { type CommitFiles, folderAt } from "@/lib/checks/detection/ecosystem";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { bun } from "./bun";
import { cargo } from "./cargo";
import { go } from "./go";
import { npm } from "./npm";
import { pip } from "./pip";
import { pnpm } from "./pnpm";
import { readAll, type SplitInstall } from "./split-install";
import { yarnBerry, yarnClassic } from "./yarn";

const INSTALLERS = [npm, pnpm, yarnClassic, yarnBerry, bun, pip, go, cargo];
const COMMITTED_PACKAGES = /(^|\/)(node_modules|\.venv)\//;

/**
 * Null when the install has nothing to fetch, is no tool's plain one, or cannot do without running code. Null too if it
 * reads one of `given`, the names of the project's own variables and files: the shared half never gets those.
 */
export async function splitInstall(
  { command, directory = "" }: Pick<ProjectCheck, "command" | "directory">,
  commit: CommitFiles,
  given: string[],
): Promise<SplitInstall | null> {
  const folder = folderAt(commit, directory);
  if (folder.paths.some((path) => COMMITTED_PACKAGES.test(path))) return null;
  const halves = (await Promise.all(INSTALLERS.map(async (installer) => installer(command, folder)))).find(Boolean);
  if (!halves) return null;

  const { inputs, variables, ...rest } = halves;
  const isSetting = (name: string) => halves.settings.some((path) => posix.join(directory, path) === name);
  if (given.some((name) => variables.test(name) || isSetting(name))) return null;

  const read = (paths: string[]) =>
    readAll(
      commit,
      paths.map((path) => posix.join(directory, path)),
    );
  const [files, settings] = await Promise.all([read(inputs), read(halves.settings)]);
  return files && settings && { ...rest, directory, files, settings };
}
