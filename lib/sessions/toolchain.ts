import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { reachable } from "./reachable";
import { OUR_NODE, type SandboxSpec } from "./sandbox/driver";
import { isSystemPath } from "./sandbox/options";
import type { Environment } from "./session";

const PREFIX = "/opt/node";

export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
export const OUR_TOOLCHAIN = `${PREFIX}/bin`;

/** That of a project which asks for nothing. */
export function hostEnvironment(): Environment {
  const versions = { Node: process.versions.node };
  return { key: describeSystem() + process.version, versions, folder: null, path: [], browser: null };
}

/** The real path of npm's own script: the one beside this Node, or else the first on the PATH. */
export function findNpm(): string | undefined {
  return [dirname(process.execPath), ...(process.env.PATH ?? "").split(delimiter)]
    .map((folder) => join(folder, "npm"))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .find((path) => path.endsWith("/bin/npm-cli.js"));
}

/** The operating system and npm. What was built, installed or proven on another may not hold on this one. */
export function describeSystem(): string {
  const npm = findNpm();
  const versions = ["/etc/os-release", ...(npm ? [join(npm, "../../package.json")] : [])]
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path, "utf8"));
  return JSON.stringify([process.platform, process.arch, ...versions]);
}

/** The worker's own Node and npm, without the rest of the folder that they are installed in. */
export async function nodeToolchain(): Promise<Pick<SandboxSpec, "mounts" | "links">> {
  const mounts = [{ source: await reachable(process.execPath), target: OUR_NODE }];
  const script = findNpm();
  if (!script) return { mounts, links: [] };

  let npm = dirname(dirname(script));
  // A distribution's npm needs the packages around it, so it stays where it is.
  if (!isSystemPath(npm)) {
    const target = `${PREFIX}/lib/node_modules/npm`;
    mounts.push({ source: await reachable(npm), target });
    npm = target;
  }
  return {
    mounts,
    links: ["npm", "npx"].map((name) => ({ path: `${PREFIX}/bin/${name}`, to: `${npm}/bin/${name}-cli.js` })),
  };
}
