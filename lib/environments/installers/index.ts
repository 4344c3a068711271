import { posix } from "node:path";
import { type CommitFiles, folderAt } from "@/lib/checks/detection/ecosystem";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { bun } from "./bun";
import { npm } from "./npm";
import { pip } from "./pip";
import { pnpm } from "./pnpm";
import { readAll, type SplitInstall } from "./split-install";
import { yarnBerry, yarnClassic } from "./yarn";

const INSTALLERS = [npm, pnpm, yarnClassic, yarnBerry, bun, pip];
const COMMITTED_PACKAGES = /(^|\/)(node_modules|\.venv)\//;

/** Null when the install has nothing to fetch, is no tool's plain one, or cannot do without running code. */
export async function splitInstall(
  { command, directory = "" }: Pick<ProjectCheck, "command" | "directory">,
  commit: CommitFiles,
): Promise<SplitInstall | null> {
  const folder = folderAt(commit, directory);
  if (folder.paths.some((path) => COMMITTED_PACKAGES.test(path))) return null;
  const halves = (await Promise.all(INSTALLERS.map((installer) => installer(command, folder)))).find(Boolean);
  if (!halves) return null;

  const { inputs, ...rest } = halves;
  const read = (paths: string[]) =>
    readAll(
      commit,
      paths.map((path) => posix.join(directory, path)),
    );
  const [files, settings] = await Promise.all([read(inputs), read(halves.settings)]);
  return files && settings && { ...rest, directory, files, settings };
}
