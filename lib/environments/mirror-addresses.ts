import { posix } from "node:path";
import { LOCKFILES } from "@/lib/checks/detection/package-managers";

const REQUIREMENTS = /(requirements|constraints)[^/]*(\/[^/]+)?\.txt$/;
const PIP_SOURCE = /^\s*(?:-i|-f|--index-url|--extra-index-url|--find-links|--trusted-host)[\s=]+(\S+)\s*$/;

/** Where the operator's tools install from, which a clone elsewhere cannot reach. */
export interface Mirrors {
  /** The operator's registry, and the one that npm uses without settings. Both end with a slash. */
  npm: { mirror: string; standard: string } | null;
  pip: string[];
}

export function mayNameMirror(path: string): boolean {
  return LOCKFILES.includes(posix.basename(path)) || REQUIREMENTS.test(path);
}

/** `own` is what the project said before the change. A mirror that it names there is its own registry, and stays. */
export function withoutMirrors(path: string, content: string, own: string, { npm, pip }: Mirrors): string {
  const isForeign = (address: string): boolean => !own.includes(new URL(address).host);
  if (REQUIREMENTS.test(path)) {
    const hosts = pip.filter(isForeign).flatMap((address) => [new URL(address).host, new URL(address).hostname]);
    const namesMirror = (source = ""): boolean =>
      hosts.includes(URL.canParse(source) ? new URL(source).host || source : source);
    return content.replace(/^.*\n?/gm, (line) => (namesMirror(PIP_SOURCE.exec(line)?.[1]) ? "" : line));
  }

  if (!npm || !isForeign(npm.mirror)) return content;
  const { mirror, standard } = npm;
  // Bun writes no address for a package of the standard registry.
  if (path.endsWith("bun.lock"))
    return content.replace(/"https?:[^"]*"/g, (text) => (text.startsWith(mirror, 1) ? '""' : text));
  return content.replaceAll(mirror, standard).replaceAll(encodeURIComponent(mirror), encodeURIComponent(standard));
}
