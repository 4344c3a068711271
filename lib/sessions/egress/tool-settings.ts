import { readFile } from "node:fs/promises";
import { execa } from "execa";
import { parse } from "ini";
import { z } from "zod";
import { parseJson } from "@/lib/checks/parse-json";
import { findNpm } from "../toolchain";

export type Environment = Record<string, string | undefined>;
export type Settings = Record<string, string | undefined>;

const ANSWER_TIMEOUT_MS = 60_000;
const PIP_COMMANDS = [["python3", "-m", "pip"], ["pip3"], ["pip"]];
/** Weakest first. */
const PIP_SECTIONS = ["global", "install", ":env:"];

/** Asked from the root folder, so that no project's own settings count. */
function ask([command = "", ...args]: string[], environment: Environment) {
  const env = environment as NodeJS.ProcessEnv;
  return execa(command, args, { env, extendEnv: false, cwd: "/", stdin: "ignore", timeout: ANSWER_TIMEOUT_MS });
}

/** Empty where there is no npm. Lists are joined with commas. */
export async function npmSettings(environment: Environment): Promise<Settings> {
  const npm = findNpm();
  if (!npm) return {};
  const { stdout } = await ask([process.execPath, npm, "config", "list", "--json"], environment);
  const listed = asSettings(JSON.parse(stdout));
  // npm leaves out every value that holds a password, so those are read from where it found them.
  const files = await Promise.all([listed.globalconfig, listed.userconfig].map((path) => readNpmrc(path, environment)));
  return Object.assign({}, ...files, npmVariables(environment), listed);
}

function asSettings(values: Record<string, unknown>): Settings {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, value === null ? undefined : String(value)]),
  );
}

async function readNpmrc(path: string | undefined, environment: Environment): Promise<Settings> {
  const text = path ? await readFile(path, "utf8").catch(() => "") : "";
  return asSettings(parse(text.replace(/\$\{(\w+)\}/g, (_whole, name: string) => environment[name] ?? "")));
}

function npmVariables(environment: Environment): Settings {
  return Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) => {
      const key = /^npm_config_(.+)$/i.exec(name)?.[1];
      return key && value ? [[key.toLowerCase().replaceAll("_", "-"), value]] : [];
    }),
  );
}

/** The registry that npm uses where no setting names one. Null where there is no npm. */
export async function builtInNpmRegistry(): Promise<string | null> {
  const npm = findNpm();
  const unset = { npm_config_userconfig: "/dev/null/user", npm_config_globalconfig: "/dev/null/global" };
  return npm ? (await ask([process.execPath, npm, "config", "get", "registry"], unset)).stdout.trim() : null;
}

/** conda-forge's address for each platform, through any mirror in micromamba's settings. Empty where there is none. */
export async function condaChannels(environment: Environment): Promise<string[]> {
  const answer = await ask(["micromamba", "info", "--json"], { ...environment, CONDA_CHANNELS: "conda-forge" }).catch(
    () => null,
  );
  return z.object({ channels: z.array(z.string()) }).safeParse(parseJson(answer?.stdout ?? "")).data?.channels ?? [];
}

/** What `pip install` would use. Null where there is no pip. */
export async function pipSettings(environment: Environment): Promise<Settings | null> {
  for (const command of PIP_COMMANDS) {
    const answer = await ask([...command, "config", "list"], environment).catch(() => null);
    if (answer) return parsePipListing(answer.stdout);
  }
  return null;
}

/** Each line is `section.key='value'`, the value as Python prints a string. */
function parsePipListing(listing: string): Settings {
  const lines = [...listing.matchAll(/^([^.\n]+)\.([^=\n]+)=['"](.*)['"]$/gm)];
  return Object.fromEntries(
    PIP_SECTIONS.flatMap((section) => lines.filter((line) => line[1] === section)).map(([, , key, value = ""]) => [
      key,
      value.replace(/\\[nt]/g, " ").trim(),
    ]),
  );
}
