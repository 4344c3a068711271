import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import type { AgentAdapter } from "@/lib/agents/adapter";
import { adapters } from "@/lib/agents/adapters";
import { CLI_NAMES, vendorSchema } from "@/lib/contracts/words";
import { packageFolder } from "@/lib/platform/package-folder";
import { reachable } from "@/lib/sessions/reachable";
import { bubblewrap } from "@/lib/sessions/sandbox/bubblewrap";
import { OUR_NODE } from "@/lib/sessions/sandbox/driver";

const START_LIMIT_MS = 120_000;
const PATHS = { cli: "/opt/agent", node: OUR_NODE };

/** Something that npm may have left out, or left unfinished, without a word. */
export interface PackagedProgram {
  name: string;
  packageName: string;
  /** Answers with its version, or rejects with the reason. */
  start(): Promise<string>;
}

export const AGENT_CLIS: PackagedProgram[] = vendorSchema.options.map((vendor) => ({
  name: CLI_NAMES[vendor],
  packageName: adapters[vendor].packageName,
  start: () => askVersion(adapters[vendor]),
}));

export const NATIVE_LIBRARIES: PackagedProgram[] = [
  {
    name: "Password hashing",
    packageName: `@node-rs/argon2-linux-${process.arch}-gnu`,
    start: () => load("@node-rs/argon2"),
  },
  {
    name: "The PDF reader",
    packageName: `@napi-rs/canvas-linux-${process.arch}-gnu`,
    start: () => load("pdfjs-dist/legacy/build/pdf.mjs"),
  },
];

/** In a process of its own, since a library that is loaded here would stay in memory. */
async function load(specifier: string): Promise<string> {
  const script = `import("${specifier}").catch((error) => { console.log(error.message); process.exit(1); })`;
  const ended = await execa(process.execPath, ["--eval", script], { reject: false, timeout: START_LIMIT_MS });
  if (ended.failed) throw new Error(ended.stdout || ended.shortMessage);
  return "loads";
}

/** In a sandbox, as a session would start it, and with no way to reach a model. */
async function askVersion({ packageName, program }: AgentAdapter): Promise<string> {
  const copies = mkdtempSync(join(tmpdir(), "proofline-"));
  chmodSync(copies, 0o711);
  const mount = async (path: string, target: string) => ({ source: await reachable(path, async () => copies), target });
  try {
    const { command, args, env } = program(PATHS);
    const sandbox = await bubblewrap.start({
      command,
      args: [...args, "--version"],
      env: { ...env, PATH: "/usr/bin:/bin", HOME: "/tmp" },
      cwd: "/tmp",
      mounts: [await mount(packageFolder(packageName), PATHS.cli), await mount(process.execPath, PATHS.node)],
      links: [],
      hidden: [],
      forwards: [],
    });
    const timer = setTimeout(() => void sandbox.stop(), START_LIMIT_MS);
    const [version, errors, exitCode] = await Promise.all([text(sandbox.stdout), text(sandbox.stderr), sandbox.exited]);
    clearTimeout(timer);
    if (exitCode !== 0) throw new Error(errors.trim() || `It ended with code ${exitCode}.`);
    return /\d+\.\d+\.\d+/.exec(version)?.[0] ?? "starts";
  } finally {
    rmSync(copies, { recursive: true, force: true });
  }
}
