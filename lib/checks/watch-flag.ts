import { posix } from "node:path";
import type { Obstacle } from "@/lib/core/phase";
import { parseManifest } from "./detection/manifest";
import type { CheckRunner } from "./runner";

const MAX_MANIFEST_BYTES = 1_000_000;
const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|bun) +(?:(?:run|run-script|-s|--silent) +)*([\w:.-]+)/g;
const SWITCHED_OFF = /--watch(All)?[= ]false\b|--no-watch|\s--run\b|\bvitest run\b/;
/** Only after a known tool: a project's own program may have a `--watch` that a check means to try. */
const TOOL = String.raw`\b(?:jest|vitest|mocha|ava|tsc|vite|webpack|rollup|esbuild|ruff|(?:react-scripts|ng|bun|deno) test)\b[^;&|\n]*?`;
const FLAG = String.raw` +--watch(?:All|-all)?(?:=true)?(?!\S)`;
/** Each keeps its first group, and drops what follows it. */
const WATCHING: [pattern: RegExp, oneShot: string][] = [
  [/\b(vitest) +(?:watch|dev)(?!\S)/g, "$1 run"],
  [new RegExp(`(${TOOL})${FLAG}`, "g"), "$1"],
  [new RegExp(String.raw`(\b(?:node|tsx)(?: +--[\w-]+(?:=\S+)?)*?)${FLAG}`, "g"), "$1"],
  [/(\b(?:tsc|vitest|mocha)(?: [^;&|\n]*?)??) +-w(?!\S)/g, "$1"],
];

/** Finds a check that would wait for changes for ever, in its command or in the package scripts that it calls. */
export async function findWatchFlag(runner: CheckRunner, command: string, directory: string): Promise<Obstacle | null> {
  const scripts = command.match(SCRIPT_CALL) ? await readScripts(runner, directory) : {};
  return watchFlagIn(command, scripts);
}

export function watchFlagIn(command: string, scripts: Record<string, string>): Obstacle | null {
  const reached = new Set([command]);
  for (const line of reached) {
    if (SWITCHED_OFF.test(line)) continue;
    const once = WATCHING.reduce((rest, [pattern, oneShot]) => rest.replace(pattern, oneShot), line);
    if (once !== line) {
      const offer = line === command ? once : outsideScript(once);
      return { cause: "watch", detail: `\`${line}\` waits for changes and never ends. To run once, use \`${offer}\`.` };
    }
    for (const [, name = ""] of line.matchAll(SCRIPT_CALL)) {
      if (Object.hasOwn(scripts, name)) reached.add(scripts[name] ?? "");
    }
  }
  return null;
}

/** Only a script has the project's own programs on its PATH. */
function outsideScript(script: string): string {
  if (/^node [^;&|]*$/.test(script)) return script;
  return /^[\w-]+( [^;&|]*)?$/.test(script) ? `npx ${script}` : `npx -c '${script.replaceAll("'", String.raw`'\''`)}'`;
}

async function readScripts(runner: CheckRunner, directory: string): Promise<Record<string, string>> {
  const manifest = await runner.readFile(posix.join(directory, "package.json"), MAX_MANIFEST_BYTES);
  return parseManifest(manifest ?? "")?.scripts ?? {};
}
