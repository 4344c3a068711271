import semver from "semver";
import type { Tool } from "@/lib/contracts/environment";

export const ANY_VERSION = "*";

const WHICHEVER = /^(node|stable|latest|current|system|lts(\/\*)?)$/i;
const NODE_RELEASES: Record<string, string> = {
  "lts/dubnium": "10",
  "lts/erbium": "12",
  "lts/fermium": "14",
  "lts/gallium": "16",
  "lts/hydrogen": "18",
  "lts/iron": "20",
  "lts/jod": "22",
  "lts/krypton": "24",
};

/** In npm's notation, where it can be put so. What cannot, such as `nightly`, stays for people to see. */
export function asRange(tool: Tool, written: string): string {
  const text = written.trim().slice(0, 100);
  if (WHICHEVER.test(text)) return ANY_VERSION;
  // A Java is named with its vendor and build, as in temurin-21.0.2+13, and conda-forge has its own builds.
  if (tool === "java") return /(?:^|-)(\d+)/.exec(text)?.[1] ?? text;
  return NODE_RELEASES[text.toLowerCase()] ?? text.replace(/^v(?=\d)/, "");
}

/** PEP 440's notation, without its exclusions. */
export function fromPythonRequirement(requirement: unknown): string | undefined {
  if (typeof requirement !== "string") return undefined;
  const clauses = requirement.split(",").map((clause) => clause.replaceAll(" ", ""));
  return clauses
    .filter((clause) => !clause.startsWith("!="))
    .map((clause) =>
      clause
        .replace(/^~=(?=\d+\.\d+$)/, "^")
        .replace(/^~=/, "~")
        .replace(/^=+/, ""),
    )
    .join(" ");
}

export function isRange(text: string): boolean {
  return semver.validRange(text) !== null;
}

export function fits(version: string, range: string): boolean {
  return semver.satisfies(semver.coerce(version) ?? "", range);
}

export function versionIn(output: string): string | null {
  // Java 8 calls itself 1.8.
  return /\d+(\.\d+)+/.exec(output.replace("javac 1.", "javac "))?.[0] ?? null;
}

/** The same range in conda's notation. */
export function condaRange(range: string): string {
  const bound = ({ operator, value, semver: { version } }: semver.Comparator) =>
    value === "" ? ">=0" : `${operator || "=="}${version.replace(/-0$/, "a0")}`;
  return new semver.Range(range).set.map((bounds) => bounds.map(bound).join(",")).join("|");
}

/** Yarn's later versions are published under another name. */
export function npmPackage(tool: Tool, range: string): string {
  return `${tool === "yarn" && !semver.intersects(range, "<2") ? "@yarnpkg/cli-dist" : tool}@${range}`;
}
