import type { CheckKind } from "@/lib/contracts/words";
import type { Commands, Ecosystem, Folder, Project } from "./ecosystem";
import { type Manifest, parseManifest } from "./manifest";
import { isMember } from "./members";
import { type Manager, managerOf, NPM } from "./package-managers";

/** For each kind, the first of these scripts that exists. */
const SCRIPT_NAMES: [CheckKind, string[]][] = [
  ["types", ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"]],
  ["lint", ["lint"]],
  ["build", ["build"]],
  ["test", ["test"]],
];
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

export const node: Ecosystem = { marker: /^package\.json$/, detect };

async function detect(folder: Folder): Promise<Project> {
  const manifest = parseManifest(await folder.read("package.json"));
  // Detecting nothing would let a broken manifest pass. This fails, and npm says where the fault is.
  if (!manifest) return { commands: { install: NPM.unlocked } };

  const manager = await managerOf(folder, manifest);
  const members = [...manifest.workspaces, ...pnpmMembers(await folder.read("pnpm-workspace.yaml"))];
  const scripts = scriptCommands(manifest, manager);
  return {
    commands: { ...dependencyCommands(folder, manifest, manager, members.length > 0), ...scripts },
    // A script at a workspace's root is taken to speak for its members. Otherwise each member's own runs.
    member: (inner, path) => (isMember(path, members) ? detectMember(inner, manager, scripts) : null),
  };
}

async function detectMember(folder: Folder, manager: Manager, atRoot: Commands): Promise<Project> {
  const manifest = parseManifest(await folder.read("package.json"));
  const own = Object.entries(manifest ? scriptCommands(manifest, manager) : {});
  return { commands: Object.fromEntries(own.filter(([kind]) => !(kind in atRoot))) };
}

function scriptCommands({ scripts }: Manifest, { program }: Manager): Commands {
  // `bun test` is Bun's own runner, whatever the script says.
  const call = (name: string): string =>
    name === "test" && program !== "bun" ? `${program} test` : `${program} run ${name}`;
  return Object.fromEntries(
    SCRIPT_NAMES.flatMap(([kind, names]) => {
      const name = names.find((candidate) => candidate in scripts);
      return name ? [[kind, call(name)]] : [];
    }),
  );
}

function dependencyCommands(folder: Folder, manifest: Manifest, manager: Manager, hasMembers: boolean): Commands {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies, scripts } = manifest;
  const packages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies, ...peerDependencies });
  const hasPackages = hasMembers || packages.length > 0;
  const isLocked = manager.lockfiles.some(folder.has);
  const needsInstall = hasPackages || manager.alwaysInstalls || INSTALL_SCRIPTS.some((name) => name in scripts);
  return {
    install: needsInstall && (isLocked ? manager.locked : manager.unlocked),
    audit: hasPackages && (manager === NPM && !isLocked ? `${NPM.audit} --no-package-lock` : manager.audit),
  };
}

/** The `packages` list of pnpm-workspace.yaml, in block or flow style. */
function pnpmMembers(text: string | null): string[] {
  const list = /^packages:(.*(?:\r?\n(?![a-z]).*)*)/im.exec(text ?? "")?.[1] ?? "";
  return (list.replace(/#.*/g, "").match(/[^\s,'"[\]]+/g) ?? []).filter((word) => word !== "-");
}
