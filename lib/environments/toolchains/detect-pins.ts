import { z } from "zod";
import { type CommitFiles, type Folder, folderAt } from "@/lib/checks/detection/ecosystem";
import { parseToml } from "@/lib/checks/detection/manifest";
import { parseJson } from "@/lib/checks/parse-json";
import { type Pin, type Tool, toolSchema } from "@/lib/contracts/environment";
import { ANY_VERSION, asRange, fromPythonRequirement } from "./versions";

type Found = [tool: Tool, version: unknown][];

const MAX_FOLDERS = 20;
const NOT_THE_PROJECT = /^(\.|(examples?|docs?|samples?|fixtures?|tests?|vendor|third[-_]party|node_modules)$)/;
const ASDF_NAMES: Record<string, Tool> = { nodejs: "node", golang: "go" };
const PNPM_BY_LOCKFILE: Record<string, string> = { 5: "7", 6: "8" };

const manifestSchema = z.object({
  packageManager: z.string().catch(""),
  engines: z.object({ node: z.unknown().optional() }).catch({}),
});

/** The first file to name a tool decides, so those that pin a version come before those that only bound it. */
const READERS: [file: string, read: (text: string) => Found][] = [
  [".nvmrc", (text) => [["node", firstLine(text)]]],
  [".node-version", (text) => [["node", firstLine(text)]]],
  [".python-version", (text) => [["python", firstLine(text)?.split(/\s/)[0]]]],
  ["rust-toolchain.toml", rustToolchain],
  ["rust-toolchain", rustToolchain],
  [".tool-versions", toolVersions],
  ["package.json", packageJson],
  [
    "pnpm-lock.yaml",
    (text) => [["pnpm", PNPM_BY_LOCKFILE[/^lockfileVersion: '?(\d+)/m.exec(text)?.[1] ?? ""] ?? "10"]],
  ],
  ["yarn.lock", (text) => [["yarn", /^__metadata:/m.test(text) ? "4" : "1"]]],
  ["bun.lock", () => [["bun", "1"]]],
  ["bun.lockb", () => [["bun", "1"]]],
  ["pyproject.toml", (text) => [["python", fromPythonRequirement(parseToml(text)("project.requires-python"))]]],
  ["go.mod", (text) => [["go", atLeast(/^toolchain go([\d.]+)/m.exec(text)?.[1] ?? /^go ([\d.]+)/m.exec(text)?.[1])]]],
  ["Cargo.toml", (text) => [["rust", atLeast(parseToml(text)("package.rust-version"))]]],
];

/** The toolchains that a commit asks for: at its root, or else in a folder directly below. Runs nothing. */
export async function detectPins(files: CommitFiles): Promise<Pin[]> {
  const pins = new Map<Tool, Pin>();
  for (const directory of ["", ...foldersWithPins(files.paths)]) {
    for (const { tool, version, source } of await pinsIn(folderAt(files, directory))) {
      if (!pins.has(tool)) pins.set(tool, { tool, version, source: directory ? `${directory}/${source}` : source });
    }
  }
  return toolSchema.options.flatMap((tool) => pins.get(tool) ?? []);
}

function foldersWithPins(paths: string[]): string[] {
  const folders = paths.flatMap((path) => {
    const [folder = "", name, ...deeper] = path.split("/");
    const counts = deeper.length === 0 && READERS.some(([file]) => file === name) && !NOT_THE_PROJECT.test(folder);
    return counts ? folder : [];
  });
  return [...new Set(folders)].slice(0, MAX_FOLDERS);
}

async function pinsIn(folder: Folder): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const [source, read] of READERS.filter(([file]) => folder.has(file))) {
    // A lockfile may be left over from another package manager than the one that is named.
    if (source.includes("lock") && pins.some(({ tool }) => isPackageManager(tool))) continue;
    for (const [tool, version] of read((await folder.read(source)) ?? "")) {
      if (typeof version === "string" && version.trim()) pins.push({ tool, version: asRange(tool, version), source });
    }
  }
  return pins;
}

function isPackageManager(name: string | undefined): name is Tool {
  return ["npm", "pnpm", "yarn", "bun"].includes(name ?? "");
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.replace(/#.*/, "").trim() || []);
}

function firstLine(text: string): string | undefined {
  return linesOf(text)[0];
}

function atLeast(version: unknown): string {
  return typeof version === "string" ? `>=${version}` : ANY_VERSION;
}

function rustToolchain(text: string): Found {
  return [["rust", text.includes("[toolchain]") ? parseToml(text)("toolchain.channel") : firstLine(text)]];
}

function toolVersions(text: string): Found {
  return linesOf(text).flatMap((line): Found => {
    const [name = "", version] = line.split(/\s+/);
    const tool = toolSchema.safeParse(ASDF_NAMES[name] ?? name).data;
    return tool ? [[tool, version]] : [];
  });
}

function packageJson(text: string): Found {
  const manifest = manifestSchema.safeParse(parseJson(text)).data;
  const [, name, version] = /^(\w+)@([^+]+)/.exec(manifest?.packageManager ?? "") ?? [];
  const manager: Found = isPackageManager(name) ? [[name, version]] : [];
  return [["node", manifest?.engines.node], ...manager];
}
