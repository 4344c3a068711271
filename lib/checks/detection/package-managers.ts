import type { Folder } from "./ecosystem";
import type { Manifest } from "./manifest";

export interface Manager {
  program: string;
  lockfiles: string[];
  locked: string;
  unlocked: string;
  audit: string;
  /** It runs no script before an install, even in a project with no dependencies. */
  alwaysInstalls?: true;
}

export const NPM: Manager = {
  program: "npm",
  lockfiles: ["package-lock.json", "npm-shrinkwrap.json"],
  locked: "npm ci",
  unlocked: "npm install --no-package-lock",
  audit: "npm audit --audit-level=high --json",
};
export const PNPM: Manager = {
  program: "pnpm",
  lockfiles: ["pnpm-lock.yaml"],
  locked: "pnpm install --frozen-lockfile",
  unlocked: "pnpm install --no-frozen-lockfile",
  audit: "pnpm audit --audit-level=high --json",
};
export const YARN: Manager = {
  program: "yarn",
  lockfiles: ["yarn.lock"],
  locked: "yarn install --frozen-lockfile",
  unlocked: "yarn install",
  audit: "yarn audit --level high --json",
};
export const YARN_BERRY: Manager = {
  ...YARN,
  alwaysInstalls: true,
  locked: "yarn install --immutable",
  unlocked: "yarn install --no-immutable",
  audit: "yarn npm audit --all --recursive --severity high --json",
};
export const BUN: Manager = {
  program: "bun",
  lockfiles: ["bun.lock", "bun.lockb"],
  locked: "bun install --frozen-lockfile",
  unlocked: "bun install",
  audit: "bun audit --json",
};
const MANAGERS = [PNPM, YARN, BUN, NPM];

export const LOCKFILES = MANAGERS.flatMap(({ lockfiles }) => lockfiles);

/** `packageManager` outranks a lockfile, which may be left over from another tool. */
export async function managerOf(folder: Folder, { packageManager }: Manifest): Promise<Manager> {
  const manager =
    MANAGERS.find(({ program }) => packageManager.startsWith(`${program}@`)) ??
    MANAGERS.find(({ lockfiles }) => lockfiles.some(folder.has)) ??
    (folder.has("pnpm-workspace.yaml") ? PNPM : NPM);
  if (manager !== YARN) return manager;
  const isBerry = /^yarn@(?!1\.)/.test(packageManager) || /^__metadata:/m.test((await folder.read("yarn.lock")) ?? "");
  return isBerry ? YARN_BERRY : YARN;
}
