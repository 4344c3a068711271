import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import type { SandboxSpec } from "./driver";
import { RELAYED } from "./relay";
import { INNER_ID } from "./user";

const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
const SYSTEM_SETTINGS = ["/etc/alternatives", "/etc/ld.so.cache", "/etc/os-release", "/etc/ssl/openssl.cnf"];
/** Debian's JVM does not start without them. */
const JAVA_SETTINGS = [...readdirSync("/etc").filter((name) => /^java-\d+-openjdk$/.test(name)), "ssl/certs/java"];
/** npm's global settings, with any credentials in them, live here when Node does. */
const OPERATOR_SETTINGS = ["/usr/etc", "/usr/local/etc"];

/** Whether every sandbox sees this real path, at the same place. */
export function isSystemPath(path: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => path.startsWith(`${folder}/`));
}

export function bubblewrapOptions(spec: SandboxSpec): string[] {
  const { neighbours = [], entrance } = spec;
  const hidden = [...OPERATOR_SETTINGS, ...spec.hidden]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter(isSystemPath);
  const options = [
    ["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--clearenv"],
    ["--uid", String(INNER_ID), "--gid", String(INNER_ID), "--hostname", "sandbox"],
    ...SYSTEM_FOLDERS.map(systemFolder),
    ...[...SYSTEM_SETTINGS, ...JAVA_SETTINGS.map((name) => `/etc/${name}`)].map((path) => [
      "--ro-bind-try",
      path,
      path,
    ]),
    ...hidden.map((path) => ["--tmpfs", path]),
    ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...spec.mounts.map(({ source, target, writable }) => [writable ? "--bind" : "--ro-bind", source, target]),
    ...spec.links.map(({ path, to }) => ["--symlink", to, path]),
    ...spec.forwards.map(({ port, socket }) => ["--ro-bind", socket, `${RELAYED}/socket-${port}`]),
    ...neighbours.map(({ port, entrance }) => ["--ro-bind", entrance, `${RELAYED}/neighbour-${port}`]),
    entrance ? ["--bind", entrance, `${RELAYED}/entrance`] : [],
    ...hidden.map((path) => ["--remount-ro", path]),
    ["--remount-ro", "/", "--chdir", spec.cwd],
    ...Object.entries(spec.env).map(([name, value]) => ["--setenv", name, value]),
  ].flat();
  // Options travel separated by NUL, so one inside a value would start an option of its own.
  if (options.some((option) => option.includes("\0")))
    throw new Error("A path or a variable contains a NUL character.");
  return options;
}

function systemFolder(path: string): string[] {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return [];
  return entry.isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path];
}
